"""Proofs as files, and the checks on them. Nothing here uses the searches or the prover."""
