from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names inside JavaScript's imports too, so that every file can be cached for good."""

    support_js_module_import_aggregation = True
