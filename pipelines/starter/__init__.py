"""The stages that train and measure the two models that ship."""
