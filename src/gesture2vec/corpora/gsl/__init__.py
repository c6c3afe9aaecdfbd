"""The Greek Sign Language data set (Adaloglou et al. 2020), and folders in its layout."""

from gesture2vec.corpora.gsl.signs import sign_of

__all__ = ["sign_of"]
