# Each is demo, gsl, gsl-skeletons, a folder, or a list of them.
corpus: demo # what the models train on
unseen: demo # isolated gestures for the few-shot evaluation
streams: demo # annotated recordings for segmentation

estimator: mediapipe # mediapipe, holistic or openpose
recipe: compact # a file in recipes/

# The pronounced gap, as segment_search finds it on the demo. The thesis has 0.007 and 8.
tau: 0.01
kappa: 20

split: thesis # for GSL: thesis (our classes, signer 7) or official (310 classes, signer 3)
hold_out: 0.15 # for folders: the share to test on, of the recordings that name no split

extraction:
  every_frame: false # mediapipe: run every network on every frame
  python: null # holistic: an interpreter that has mediapipe 0.10.21
  models: null # openpose: the folder with its weights
  max_bad_share: 0.1 # with more unreadable videos the stage fails

demo:
  glosses: 32 # classes to train on
  recordings: 10 # each holds every gloss once
  gestures: 13 # unseen classes
  clips: 6 # of each unseen class
  streams: 4

gsl:
  folder: data/gsl # where downloads go
  have: [] # archives or folders that you already have
  scenarios: [health1, health2, health3, health4, health5, kep1, kep2, kep3, kep4, kep5,
    police1, police2, police3, police4, police5]
  zenodo: https://zenodo.org
  drive: https://drive.google.com
  drive_files: https://drive.usercontent.google.com

workers: null # extraction processes; null is one a core
cluster: null # a Dask scheduler that extracts instead, such as tcp://scheduler:8786
devices: 1 # GPUs that train together, or processes where there is no GPU
