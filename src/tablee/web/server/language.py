"""The reader's language."""

from starlette.requests import HTTPConnection

from tablee.locales import LANGUAGES, Language

LANGUAGE_COOKIE = "tablee_lang"


def language_of(connection: HTTPConnection) -> Language:
    """`?lang=`, then the switch's cookie, then the browser's languages in their order; French otherwise."""
    accepted = (item.strip()[:2].lower() for item in connection.headers.get("accept-language", "").split(","))
    for wish in (connection.query_params.get("lang"), connection.cookies.get(LANGUAGE_COOKIE), *accepted):
        for language in LANGUAGES:
            if language == wish:
                return language
    return "fr"
