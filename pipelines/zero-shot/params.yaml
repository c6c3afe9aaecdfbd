# demo, a corpus, a folder of <label>/<video>, or a folder of NTU RGB+D's .skeleton files.
# Paths start at the project's root.
corpus: demo
# By default the corpus's own descriptions.yaml, or for NTU descriptions/ntu.yaml beside this file.
descriptions: null

demo: {described: 20, splits: 4, undescribed: 24, signers: 8}

labels:
  sentence_model: sentence-transformers/all-mpnet-base-v2
  masked_model: FacebookAI/roberta-base
  variants: 4
  insertions: 2

# Nine layers and 256 features, as in the paper, but narrower, so that a laptop trains it.
# The paper's ST-GCN has channels [64, 64, 64, 128, 128, 128, 256, 256, 256] and kernel 9.
network:
  sampling: {frames: 24}
  features: positions
  classifier: linear
  encoder: {kind: stgcn, channels: [32, 32, 32, 64, 64, 64, 128, 128, 256], kernel: 5}

training:
  epochs: 16
  batch: 16
  augmentation: {timing: 0.5, drop_body: 0, drop_hands: 0, drop_depth: 0}

relation: {attribute: 256, relation: [64, 32], steps: 500, learning_rate: 0.003}

ours:
  text_head: {captions: 4000, epochs: 30}
  evidence_weight: 0.3
  ridge: 0.3
  shrinkage: 0.3
  inner_folds: 16
