# A narrow MS-G3D that trains on a laptop.

background_per_gesture: 0.3

network:
  sampling: {frames: 16}
  features: detailed
  encoder: {kind: msg3d, channels: [24, 48, 96], scales: 3, windows: [3]}
  classifier: cosine

training:
  epochs: 14
  max_steps: 2000 # bounds the cost on a larger corpus
  batch: 16
  learning_rate: 0.004
  review_every: 2
  review_clips: 64
training_by_model: {}

labeller:
  epochs: 80
  max_steps: 200
  review_every: 5

few_shot:
  heads: [KNN, SVC, GaussianNB]

windows:
  seconds: 1.0
  stride: 0.09 # one frame at 15 a second, three at 30
segmentation:
  gesture_min: 0.2
  gap_min: 0.2
