"""The one way in which moto is patched."""


def around(owner, name):
    """Replaces a function or a method. The replacement gets the original as its first argument."""
    original = getattr(owner, name)
    is_class_method = getattr(original, "__self__", None) is owner

    def install(replacement):
        def patched(*args, **kwargs):
            return replacement(original, *args, **kwargs)

        setattr(owner, name, staticmethod(patched) if is_class_method else patched)

    return install
