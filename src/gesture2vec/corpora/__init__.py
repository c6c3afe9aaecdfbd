"""Where recordings come from: GSL, NTU, folders and the demo signer."""
