# corpus:   download ─ labels ─ skeletons ─ background ─ train@{standard, background, entropic}
#                                         └ labeller
# unseen:   download ─ skeletons ─ embed@{each model} ─ few_shot ───────────────────────┬ report
# streams:  download ─ skeletons ─ score@{each model} ─ segment_search ─ segment ───────┘

vars:
  - lib: src/gesture2vec
  - branches: [corpus, unseen, streams]
  - models: [standard, background, entropic]

stages:
  check_recipe:
    desc: Refuse a bad recipe.
    cmd: python -m stages.check_recipe
    params: [recipe]
    deps:
      - recipes
    outs:
      - data/out/recipe.txt

  check:
    desc: Refuse bad params, and list the user's folders. As deps, DVC would commit them to Git.
    cmd: python -m stages.check
    always_changed: true
    deps:
      - data/out/recipe.txt
    outs:
      - data/out/listings

  download:
    foreach: ${branches}
    do:
      desc: Fetch, find or draw the recordings.
      cmd: python -m stages.download ${item}
      params: ["${item}", demo, gsl]
      deps:
        - data/out/listings/${item}.json
        - stages/download.py
        - ${lib}/corpora/demo
        - ${lib}/corpora/gsl/download.py
        - ${lib}/corpora/gsl/folder.py
        - ${lib}/corpora/gsl/transfer.py
        - ${lib}/corpora/sources.py
        - ${lib}/formats/video.py
      outs:
        - data/out/download/${item}

  labels:
    desc: Group spellings and words into gesture classes, and split by signer.
    cmd: python -m stages.labels
    params: [split, hold_out]
    deps:
      - data/out/download/corpus
      - stages/labels.py
      - ${lib}/corpora/checks.py
      - ${lib}/corpora/folders.py
      - ${lib}/corpora/gsl
      - ${lib}/corpora/loading.py
      - ${lib}/corpora/sources.py
      - ${lib}/corpora/splits.py
      - ${lib}/formats
    outs:
      - data/out/labels.json
      - reports/merges.csv
    metrics:
      - metrics/labels.json: {cache: false}

  skeletons:
    foreach: # each branch, and what lists its recordings
      corpus: data/out/labels.json
      unseen: data/out/download/unseen/sources.json
      streams: data/out/download/streams/sources.json
    do:
      desc: Video to skeletons. GSL's clips are found in their sentences, and cut from those.
      cmd: python -m stages.skeletons ${key}
      params: [estimator, extraction]
      deps:
        - data/out/download/${key}
        - ${item}
        - stages/skeletons.py
        - ${lib}/corpora/checks.py
        - ${lib}/corpora/extraction.py
        - ${lib}/corpora/folders.py
        - ${lib}/corpora/gsl
        - ${lib}/corpora/loading.py
        - ${lib}/corpora/skeleton_cache.py
        - ${lib}/corpora/sources.py
        - ${lib}/formats
        - ${lib}/pose
        - ${lib}/skeleton
      outs:
        - data/out/skeletons/${key}
      metrics:
        - metrics/skeletons/${key}.json: {cache: false}

  background:
    desc: Keep the movement that lies between gestures.
    cmd: python -m stages.background
    params:
      - recipes/${recipe}.yaml: [background_per_gesture]
    deps:
      - data/out/skeletons/corpus
      - stages/background.py
      - ${lib}/corpora/background.py
      - ${lib}/corpora/gestures.py
      - ${lib}/skeleton
    outs:
      - data/out/background
    metrics:
      - metrics/background.json: {cache: false}

  train:
    foreach: ${models}
    do:
      desc: Train on the signs alone, with background as a class, or with the Entropic Open-Set loss.
      cmd: python -m stages.train ${item}
      params:
        - corpus
        - devices
        - recipes/${recipe}.yaml: [network, training, training_by_model, demo_steps]
      deps:
        - data/out/skeletons/corpus
        - data/out/background
        - stages/train.py
        - stages/training.py
        - ${lib}/corpora/gestures.py
        - ${lib}/metrics/accuracy.py
        - ${lib}/networks/features.py
        - ${lib}/networks/graph.py
        - ${lib}/networks/graph_windows.py
        - ${lib}/networks/losses.py
        - ${lib}/networks/msg3d.py
        - ${lib}/networks/network.py
        - ${lib}/networks/normalise.py
        - ${lib}/networks/sampling.py
        - ${lib}/networks/saved.py
        - ${lib}/networks/stgcn.py
        - ${lib}/networks/temporal.py
        - ${lib}/skeleton
        - ${lib}/training/augment.py
        - ${lib}/training/calibration.py
        - ${lib}/training/classifier.py
        - ${lib}/training/loop.py
        - ${lib}/training/muon.py
      outs:
        - data/out/models/${item}
        - data/out/training/${item}.json
        - data/out/curves/${item}.csv
      metrics:
        - metrics/train/${item}.json: {cache: false}

  labeller:
    desc: Train the network that says of each frame whether a gesture is under way.
    cmd: python -m stages.labeller
    params:
      - devices
      - recipes/${recipe}.yaml: [labeller]
    deps:
      - data/out/skeletons/corpus
      - stages/labeller.py
      - stages/training.py
      - ${lib}/corpora/gestures.py
      - ${lib}/networks/features.py
      - ${lib}/networks/labeller.py
      - ${lib}/networks/normalise.py
      - ${lib}/networks/sampling.py
      - ${lib}/networks/saved.py
      - ${lib}/skeleton
      - ${lib}/training/augment.py
      - ${lib}/training/labeller.py
      - ${lib}/training/loop.py
      - ${lib}/training/muon.py
      - ${lib}/training/sentences.py
    outs:
      - data/out/models/labeller
      - data/out/curves/labeller.csv
    metrics:
      - metrics/train/labeller.json: {cache: false}

  embed:
    foreach: ${models}
    do:
      desc: Embeddings A, B and C of the unseen gestures, and the classes that look the same.
      cmd: python -m stages.embed ${item}
      deps:
        - data/out/models/${item}
        - data/out/skeletons/corpus
        - data/out/skeletons/unseen
        - stages/embed.py
        - ${lib}/corpora/gestures.py
        - ${lib}/evaluation/projector.py
        - ${lib}/evaluation/similar.py
        - ${lib}/fewshot
        - ${lib}/networks
        - ${lib}/skeleton
      outs:
        - data/out/embeddings/${item}
        - reports/projector/${item}
        - reports/similar/${item}.csv

  few_shot:
    desc: Recognise the unseen gestures from 1 or 4 examples, or all but one, with DTW beside.
    cmd: python -m stages.few_shot
    params:
      - recipes/${recipe}.yaml: [few_shot]
    deps:
      - data/out/embeddings
      - data/out/skeletons/unseen
      - stages/few_shot.py
      - ${lib}/corpora/gestures.py
      - ${lib}/evaluation/few_shot.py
      - ${lib}/evaluation/few_shot_grid.py
      - ${lib}/evaluation/few_shot_tables.py
      - ${lib}/fewshot
      - ${lib}/metrics/accuracy.py
      - ${lib}/networks/features.py
      - ${lib}/networks/normalise.py
      - ${lib}/networks/sampling.py
      - ${lib}/skeleton
    outs:
      - data/out/few_shot.json
    metrics:
      - metrics/few_shot.json: {cache: false}

  score:
    foreach: ${models}
    do:
      desc: Slide a window over the streams, and keep the model's outputs.
      cmd: python -m stages.score ${item}
      params:
        - recipes/${recipe}.yaml: [windows]
      deps:
        - data/out/models/${item}
        - data/out/skeletons/streams
        - stages/score.py
        - ${lib}/networks
        - ${lib}/segmentation/windows.py
        - ${lib}/skeleton
      outs:
        - data/out/scores/${item}.npz

  score_labeller:
    desc: Find the gestures in the streams with the labeller.
    cmd: python -m stages.score_labeller
    deps:
      - data/out/models/labeller
      - data/out/skeletons/streams
      - stages/score_labeller.py
      - ${lib}/networks
      - ${lib}/segmentation/labelling.py
      - ${lib}/skeleton
    outs:
      - data/out/labelled.json

  segment_search:
    desc: Search tau, kappa and the other methods' thresholds on the tuning recordings.
    cmd: python -m stages.segment_search
    params:
      - recipes/${recipe}.yaml: [segmentation]
    deps:
      - data/out/scores
      - data/out/skeletons/streams
      - stages/segment_search.py
      - ${lib}/evaluation/folds.py
      - ${lib}/evaluation/segmentation.py
      - ${lib}/metrics
      - ${lib}/segmentation
      - ${lib}/skeleton
    outs:
      - data/out/tuning.json
    metrics:
      - metrics/segment_search.json: {cache: false}

  segment:
    desc: Score the configured and the tuned values on the other recordings.
    cmd: python -m stages.segment
    params:
      - tau
      - kappa
      - recipes/${recipe}.yaml: [segmentation]
    deps:
      - data/out/labelled.json
      - data/out/scores
      - data/out/skeletons/streams
      - data/out/tuning.json
      - stages/segment.py
      - ${lib}/evaluation/folds.py
      - ${lib}/evaluation/segmentation.py
      - ${lib}/metrics
      - ${lib}/segmentation
      - ${lib}/skeleton
    outs:
      - data/out/segmentation.json
    metrics:
      - metrics/segment.json: {cache: false}

  report:
    desc: Everything on one page.
    cmd: python -m stages.report
    params: [corpus, unseen, streams, estimator, recipe, split, gsl.scenarios]
    deps:
      - data/out/embeddings
      - data/out/few_shot.json
      - data/out/segmentation.json
      - data/out/training
      - data/out/tuning.json
      - stages/report.py
      - ${lib}/evaluation/results.py
      - ${lib}/evaluation/similar.py
      - ${lib}/report
    outs:
      - reports/report.html

plots:
  - Training loss:
      x: epoch
      y:
        data/out/curves/standard.csv: loss
        data/out/curves/background.csv: loss
        data/out/curves/entropic.csv: loss
  - Held-out accuracy:
      x: epoch
      y:
        data/out/curves/standard.csv: held_out_top1
        data/out/curves/background.csv: held_out_top1
        data/out/curves/entropic.csv: held_out_top1
  - Labeller loss:
      x: epoch
      y:
        data/out/curves/labeller.csv: loss
