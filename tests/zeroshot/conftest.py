import pytest

from gesture2vec.corpora.described_demo import DescribedDemoSize, described_demo


@pytest.fixture(scope="session")
def demo():
    """Samples and descriptions of twelve signs, in three splits."""
    return described_demo(DescribedDemoSize(described=12, splits=3, undescribed=0, signers=4))
