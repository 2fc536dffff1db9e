from tests.features.invite.cloud import cloud

__all__ = ["cloud"]
