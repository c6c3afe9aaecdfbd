# embedder, labeller, text_head ─ package ─ measure@{dgs30, videos, words}
#           labeller_fold@{each group of slides} ─ measure_slides
# trial@{each encoder}

vars:
  - lib: src/gesture2vec
  - out: data/starter
  - here: pipelines/starter

stages:
  embedder:
    foreach: ${models}
    do:
      desc: Train the network, and score it on classes held out of its corpora.
      wdir: ../..
      cmd: python -m pipelines.starter.train embedder ${key}
      params:
        - ${here}/params.yaml: [data, "models.${key}.clips", held_out, invented]
        - recipes/starter.yaml: [network, training]
      deps: &training
        - ${here}/corpora.py
        - ${here}/train.py
        - ${lib}/corpora/invented.py
        - ${lib}/networks
        - ${lib}/training
      outs:
        - ${out}/${key}/embedder: {cache: false}
      metrics:
        - metrics/starter/${key}/held_out.json: {cache: false}

  trial:
    foreach: ${encoders}
    do:
      desc: Train an encoder briefly, and score it on the held-out classes.
      wdir: ../..
      cmd: python -m pipelines.starter.train trial ${key}
      params:
        - ${here}/params.yaml: [data, models.starter.clips, held_out, trial, "encoders.${key}"]
      deps: *training
      metrics:
        - metrics/starter/trials/${key}.json: {cache: false}

  labeller:
    foreach: ${models}
    do:
      desc: Train the frame labeller.
      wdir: ../..
      cmd: python -m pipelines.starter.train labeller ${key}
      params:
        - ${here}/params.yaml: [data, "models.${key}", invented]
        - recipes/starter.yaml: [labeller]
      deps: *training
      outs:
        - ${out}/${key}/labeller: {cache: false}

  labeller_fold:
    foreach: ${groups}
    do:
      desc: Train the starter's labeller again, without one group of slides.
      wdir: ../..
      cmd: python -m pipelines.starter.train labeller starter ${item}
      params:
        - ${here}/params.yaml: [data, models.starter, invented]
        - recipes/starter.yaml: [labeller]
      deps: *training
      outs:
        - ${out}/folds/${item}: {cache: false}

  text_head:
    foreach: ${models}
    do:
      desc: Train the head that matches clips with descriptions.
      wdir: ../..
      cmd: python -m pipelines.starter.train text_head ${key}
      params:
        - ${here}/params.yaml: [data, "models.${key}"]
      deps:
        - ${here}/corpora.py
        - ${here}/train.py
        - ${lib}/networks
        - ${lib}/zeroshot
      outs:
        - ${out}/${key}/text_head: {cache: false}

  package:
    foreach: ${models}
    do:
      desc: Join the three into the model that ships.
      wdir: ../..
      cmd: python -m pipelines.starter.package ${key}
      deps:
        - ${out}/${key}
        - ${here}/package.py
      outs:
        - ${lib}/models/${key}: {cache: false}

  measure:
    matrix:
      model: [starter, starter-open]
      test: [dgs30, videos, words]
    desc: Score a model on data that it was neither trained nor tuned on.
    wdir: ../..
    cmd: python -m pipelines.starter.measure ${item.test} ${item.model}
    params:
      - ${here}/params.yaml: [data]
    deps:
      - ${here}/commands.py
      - ${here}/measure.py
      - ${lib}/cli
      - ${lib}/evaluation/recognition.py
      - ${lib}/models/${item.model}
      - ${lib}/pose
      - ${lib}/recognition
      - ${lib}/segmentation/labelling.py
    metrics:
      - metrics/starter/${item.model}/${item.test}.json: {cache: false}

  measure_slides:
    desc: Segment and recognise each group of slides with the labeller that never saw it.
    wdir: ../..
    cmd: python -m pipelines.starter.measure slides starter
    params:
      - ${here}/params.yaml: [data, groups]
    deps:
      - ${out}/folds
      - ${here}/measure.py
      - ${lib}/evaluation/recognition.py
      - ${lib}/models/starter
      - ${lib}/recognition
      - ${lib}/segmentation/labelling.py
    metrics:
      - metrics/starter/starter/slides.json: {cache: false}
