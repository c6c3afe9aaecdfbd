PYTHON ?= python3
TESTED = pipeline,text,onnx,cluster,dev

# Stages run whichever `python` is on PATH.
ACTIVATE = . .venv/bin/activate &&

.PHONY: run test bench zero-shot starter holistic lock

# The main pipeline, with the params in params.yaml.
run: .venv/has-pipeline | .git
	$(ACTIVATE) dvc repro

test: .venv/has-$(TESTED)
	$(ACTIVATE) ruff check && ruff format --check
	$(ACTIVATE) mypy
	$(ACTIVATE) lint-imports
	$(ACTIVATE) pytest

bench: .venv/has-$(TESTED) holistic
	$(ACTIVATE) python -m bench

zero-shot: .venv/has-pipeline,text | .git
	$(ACTIVATE) dvc repro pipelines/zero-shot/dvc.yaml

starter: .venv/has-pipeline,text | .git
	$(ACTIVATE) dvc repro pipelines/starter/dvc.yaml

# Stock MediaPipe needs an old numpy and Python 3.11 or 3.12, so it has a venv of its own.
holistic: .venv-holistic/has-mediapipe

.venv-holistic/has-mediapipe:
	$(PYTHON) -m venv .venv-holistic
	.venv-holistic/bin/python -m pip install mediapipe==0.10.21 av
	touch $@

# The lock file holds constraints, so each target installs only the extras that it needs.
.venv/has-%: pyproject.toml requirements.lock | .venv/bin/python
	.venv/bin/python -m pip install --constraint requirements.lock --editable '.[$*]'
	touch $@

.venv/bin/python:
	$(PYTHON) -m venv .venv

# DVC needs a repository, which a source archive lacks.
.git:
	git init --quiet

# Pin what .venv holds. Without its "+cpu", torch's pin suits any build.
lock:
	.venv/bin/python -m pip freeze --exclude-editable | sed 's/+cpu$$//' > requirements.lock
