#                 ┌ labels ─┐
# check ─ corpus ─┼ encode ─┴ paper ─┬ report
#                 └ ours ────────────┘

vars:
  - lib: src/gesture2vec
  - steps: pipelines/zero-shot/steps
  - out: data/out/zero-shot

stages:
  check:
    desc: Refuse bad params, and list the user's files. As deps, DVC would commit them to Git.
    wdir: ../..
    cmd: python -m pipelines.zero-shot.steps.check
    always_changed: true
    outs:
      - ${out}/listing.json

  corpus:
    desc: Generate or read the skeletons and their descriptions.
    wdir: ../..
    cmd: python -m pipelines.zero-shot.steps.corpus
    params:
      - pipelines/zero-shot/params.yaml: [corpus, descriptions, demo]
    deps:
      - ${out}/listing.json
      - ${steps}/corpus.py
      - pipelines/zero-shot/descriptions/ntu.yaml
      - ${lib}/corpora/demo
      - ${lib}/corpora/described_demo.py
      - ${lib}/corpora/descriptions.py
      - ${lib}/corpora/folders.py
      - ${lib}/corpora/gestures.py
      - ${lib}/corpora/ntu.py
      - ${lib}/pose
    outs:
      - ${out}/corpus
      - ${out}/descriptions.yaml

  labels:
    desc: Each class's labels in the paper's four modes and its control, and their embeddings.
    wdir: ../..
    cmd: python -m pipelines.zero-shot.steps.labels
    params:
      - pipelines/zero-shot/params.yaml: [labels]
    deps:
      - ${out}/descriptions.yaml
      - ${steps}/labels.py
      - ${lib}/zeroshot/label_modes.py
      - ${lib}/zeroshot/sentences.py
    outs:
      - ${out}/texts.json
      - ${out}/vectors.json

  encode:
    desc: Train the ST-GCN without each split's unseen classes, and keep the clips' features.
    wdir: ../..
    cmd: python -m pipelines.zero-shot.steps.encode
    params:
      - pipelines/zero-shot/params.yaml: [network, training]
    deps:
      - ${out}/corpus
      - ${out}/descriptions.yaml
      - ${steps}/encode.py
      - ${lib}/evaluation/zero_shot.py
      - ${lib}/evaluation/zero_shot_encoder.py
      - ${lib}/networks/features.py
      - ${lib}/networks/graph.py
      - ${lib}/networks/network.py
      - ${lib}/networks/normalise.py
      - ${lib}/networks/sampling.py
      - ${lib}/networks/stgcn.py
      - ${lib}/training/augment.py
      - ${lib}/training/classifier.py
      - ${lib}/training/loop.py
    outs:
      - ${out}/features

  paper:
    desc: Train and score the attribute and relation networks, for each split and label mode.
    wdir: ../..
    cmd: python -m pipelines.zero-shot.steps.paper
    params:
      - pipelines/zero-shot/params.yaml: [relation]
    deps:
      - ${out}/corpus
      - ${out}/descriptions.yaml
      - ${out}/features
      - ${out}/vectors.json
      - ${steps}/paper.py
      - ${lib}/evaluation/zero_shot.py
      - ${lib}/evaluation/zero_shot_paper.py
      - ${lib}/networks/relation.py
      - ${lib}/training/loop.py
      - ${lib}/zeroshot/relation.py
    outs:
      - ${out}/paper.json

  ours:
    desc: Train, calibrate and score our method, for each split.
    wdir: ../..
    cmd: python -m pipelines.zero-shot.steps.ours
    params:
      - pipelines/zero-shot/params.yaml: [ours]
    deps:
      - ${out}/corpus
      - ${out}/descriptions.yaml
      - ${steps}/ours.py
      - ${lib}/evaluation/zero_shot.py
      - ${lib}/evaluation/zero_shot_ours.py
      - ${lib}/networks/body_facts.py
      - ${lib}/networks/degrees.py
      - ${lib}/networks/facts.py
      - ${lib}/networks/normalise.py
      - ${lib}/networks/sampling.py
      - ${lib}/networks/stroke.py
      - ${lib}/networks/text_head.py
      - ${lib}/training/loop.py
      - ${lib}/zeroshot/captions.py
      - ${lib}/zeroshot/described_classes.py
      - ${lib}/zeroshot/sentences.py
      - ${lib}/zeroshot/text_head.py
      - ${lib}/zeroshot/wording.yaml
    outs:
      - ${out}/ours.json

  report:
    desc: The paper's Tables 3 and 4.
    wdir: ../..
    cmd: python -m pipelines.zero-shot.steps.report
    params:
      - pipelines/zero-shot/params.yaml: [corpus]
    deps:
      - ${out}/descriptions.yaml
      - ${out}/ours.json
      - ${out}/paper.json
      - ${out}/texts.json
      - ${steps}/report.py
      - ${lib}/report/page.py
      - ${lib}/report/templates
      - ${lib}/report/zero_shot.py
    outs:
      - reports/zero-shot.html
    metrics:
      - metrics/zero-shot.json:
          cache: false
