# Every stage in seconds, to see that data goes through. It learns next to nothing.

background_per_gesture: 1

network:
  sampling: {frames: 8}
  encoder: {kind: msg3d, channels: [6, 12], dilations: [1, 1], scales: 2, windows: [3]}

training:
  epochs: 10
  max_steps: 40
  batch: 4
training_by_model: {}
demo_steps: null

labeller:
  epochs: 2
  max_steps: 4
  batch: 4

few_shot:
  heads: [KNN]
  episodes: 50

windows:
  stride: 0.2
segmentation:
  masked: 1
