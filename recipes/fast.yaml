# A small temporal encoder: useful embeddings for the least CPU time.

background_per_gesture: 0.3

network:
  sampling: {frames: 12}
  encoder: {kind: temporal, width: 96, depth: 2, path_width: 32, path_depth: 2, dropout: 0.05,
    phases: 3, lead_first: true, flat: true}
  classifier: cosine

training:
  epochs: 32
  batch: 48
  optimiser: muon
  learning_rate: 0.015
  augmentation: {mirror: 0.5, drop_body: 0.5}
  review_every: 4
training_by_model: {}
demo_steps: null

labeller:
  epochs: 80
  max_steps: 300
  optimiser: muon
  learning_rate: 0.01
  review_every: 5

few_shot:
  heads: [KNN]

windows:
  seconds: 1.0
  stride: 0.09 # one frame at 15 a second, three at 30
segmentation:
  gesture_min: 0.2
  gap_min: 0.2
