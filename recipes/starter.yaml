# The fast temporal encoder, as in the starter model.

background_per_gesture: 0.3

network:
  sampling: {frames: 16}
  encoder: {kind: temporal}
  classifier: cosine

training:
  epochs: 40
  batch: 64
  augmentation: {mirror: 0.5}
training_by_model: {}

labeller:
  epochs: 80
  max_steps: 2000

few_shot:
  heads: [KNN, SVC, GaussianNB]

windows:
  seconds: 1.0
  stride: 0.09 # one frame at 15 a second, three at 30
segmentation:
  gesture_min: 0.2
  gap_min: 0.2
