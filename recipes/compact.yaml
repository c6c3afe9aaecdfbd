# A narrow MS-G3D that trains on a laptop.

background_per_gesture: 0.3

network:
  sampling: {frames: 16}
  features: detailed
  encoder: {kind: msg3d, channels: [24, 48, 96], scales: 3, windows: [3]}
  classifier: cosine

training:
  epochs: 100
  max_steps: 500 # bounds the cost, whatever the corpus
  batch: 16
  optimiser: muon
  learning_rate: 0.008
  augmentation: {drop_body: 0.5}
  review_clips: 32
training_by_model:
  standard: # the one whose embeddings count, and must carry over to other corpora
    max_steps: 2000
    augmentation: {drop_body: 0.7, drop_hands: 0.05, mirror: 0.5}
demo_steps: 160 # the drawn signs need no more

labeller:
  epochs: 80
  max_steps: 150
  review_every: 5

few_shot:
  heads: [KNN, SVC, GaussianNB]

windows:
  seconds: 1.0
  stride: 0.09 # one frame at 15 a second, three at 30
segmentation:
  gesture_min: 0.2
  gap_min: 0.2
