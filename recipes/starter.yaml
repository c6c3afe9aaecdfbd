# The fast temporal encoder, as in the starter model.

background_per_gesture: 0.3

network:
  sampling: {frames: 20}
  view: 16
  encoder: {kind: temporal, readers: 4, width: 128, depth: 4, dimensions: 192, phases: 3,
    lead_first: true, flat: true, path_width: 96, path_depth: 2, path_share: 0.3, dropout: 0.08}
  classifier: cosine
  cosine_scale: 11

training:
  epochs: 30
  batch: 256
  optimiser: muon
  learning_rate: 0.011
  weight_decay: 0.27
  augmentation: {mirror: 0.5, resting_hand: 0.25, style: 1.1, camera: 1.15}
  calibration_clips: 1500
training_by_model: {}
demo_steps: null

labeller:
  epochs: 80
  max_steps: 1400
  optimiser: muon
  learning_rate: 0.006
  weight_decay: 0.3
  gap_weight: 1.0
  annotated_share: 0.4
  # With the hands dropped, made sentences teach that every swing of an arm is a gesture.
  augmentation: {mirror: 0.5, style: 2.0, camera: 2.0, drop_body: 0.2, drop_hands: 0.02}

few_shot:
  heads: [KNN, SVC, GaussianNB]

windows:
  seconds: 1.0
  stride: 0.09 # one frame at 15 a second, three at 30
segmentation:
  gesture_min: 0.2
  gap_min: 0.2
