from tests import shorthand

shorthand.install()
