# The fast temporal encoder, as in the starter model.

background_per_gesture: 0.3

network:
  sampling: {frames: 16}
  encoder: {kind: temporal, width: 192, depth: 4, path_width: 64, path_depth: 3, path_share: 0.3,
    dropout: 0.07}
  classifier: cosine

training:
  epochs: 34
  batch: 256
  optimiser: muon
  learning_rate: 0.009
  augmentation: {mirror: 0.5, resting_hand: 0.25}
  calibration_clips: 1500
training_by_model: {}
demo_steps: null

labeller:
  epochs: 80
  max_steps: 1000
  optimiser: muon
  learning_rate: 0.006
  weight_decay: 0.3
  gap_weight: 1.0
  annotated_share: 0.3
  # With the hands dropped, made sentences teach that every swing of an arm is a gesture.
  augmentation: {mirror: 0.5, style: 1.8, camera: 1.8, drop_body: 0.2, drop_hands: 0.02}

few_shot:
  heads: [KNN, SVC, GaussianNB]

windows:
  seconds: 1.0
  stride: 0.09 # one frame at 15 a second, three at 30
segmentation:
  gesture_min: 0.2
  gap_min: 0.2
