data: ../shared/data # holds corpora/ and videos/; see docs/models.md

models:
  starter:
    clips: [wlasl, include50] # for the embedder, the labeller and the text head
    recordings: [slides] # for the labeller and the text head: the embedder never sees these classes
  starter-open:
    clips: [include50]
    recordings: [slides]

# Encoders to compare, with the same steps on the largest classes. On all classes, a graph encoder
# learns next to nothing in the minutes that a trial has.
trial:
  classes: 150
  training: {max_steps: 500, batch: 16, optimiser: muon, learning_rate: 0.008,
    augmentation: {mirror: 0.5, drop_body: 0.5}}
encoders:
  temporal: {kind: temporal, dimensions: 192, phases: 3, lead_first: true, flat: true}
  stgcn: {kind: stgcn, channels: [32, 32, 64, 128], kernel: 5}
  msg3d: {kind: msg3d, channels: [24, 48, 96], scales: 3, windows: [3]}

held_out: {wlasl: 100, include50: 13} # classes that settings are chosen on
invented: {classes: 600, takes: 4, recordings: 800}

groups: [group-a, group-b, group-c] # of slides, each held out once
