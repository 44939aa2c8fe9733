from tests.hw.fake_pi import pi

__all__ = ["pi"]
