# The thesis's published run. It needs a GPU.

background_per_gesture: null # all of it

network:
  sampling: {frames: 144, rate: 30} # padded with zeros
  features: positions
  # The thesis's text has windows [8] and dilations [1, 2, 2] instead.
  encoder: {kind: msg3d, channels: [96, 192, 384], scales: 8, windows: [3, 5], dilations: [1, 1, 1]}
  classifier: linear
  outputs: 350

training:
  epochs: 65
  max_steps: null
  batch: 16
  accumulate: 2
  optimiser: sgd # with Nesterov momentum 0.9
  learning_rate: 0.05
  halve_at: [45, 55]
  weight_decay: 0.0003
  precision: 16-mixed
  augmentation: null
  label_smoothing: 0
  entropic_weight: per_class # as its listing has it; 1 is its equation 2.23
training_by_model:
  entropic: {batch: 8}
demo_steps: null

labeller: # not part of the thesis
  epochs: 20
  max_steps: 5000

few_shot:
  heads: [KNN, SVC, RandomForest, MLP, GaussianNB]
  votes: 10
  fitted_episodes: 100
  fitted_left_out: null

windows:
  seconds: 1.0
  stride: null # one frame
segmentation:
  gesture_min: 0.2 # 3 frames at 15 a second
  gap_min: 0.2
  masked: 2
  objective: overlap
  background_threshold: 0.071
