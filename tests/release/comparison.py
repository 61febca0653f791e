"""What counts as the same reply. A place is what was sent, then " -> ", then the path to a value in what came back."""

import math
import re

# These differ from run to run, or between machines. They must still be there.
UNSTEADY = re.compile(
    "|".join(
        [
            r"/(first_token_ms|total_ms|ms|ms_left|changed_ms|tokens_per_second|created|create_date)$",
            r"/(cached|cached_tokens|kernels|threads|instance|link|port|room|url|key)$",
            r"/(steps/\d+|states/\w+)/number$",  # New types of event take numbers too.
            r"/ending/decode_ms$",
            r"/states/prefill$",
            r"after (?!opening).*/states/storage$",  # Saving may still be under way.
            r"/sillytavern .*/send_date$",
            r"/v1/.*completions .*/(id|first/choices)$",
            r"^GET /api/monitor -> /reply$",
            r"^GET /api/models -> /reply/models$",
            r"^GET /api/room.* -> /reply/viewers$",
            r"^seeit bench .*/(min|median|max)$",
            r"^seeit check .*/found$",
        ]
    )
)

# Results that were wrong in the release, and have been corrected on purpose. Their fields must still be there.
CORRECTED = {
    r"after taking notes -> /steps/1/trip/(sent|text|written)$": "The model is asked only to copy the user's facts.",
    r"^GET /api/events after (the vote|opening) -> /steps/\d+/note/id$": "Two invented notes no longer take ids.",
    r"^POST /api/answers/\d+/book .* -> /reply/notes_budget$": "A sent book said that it had no room for notes.",
    r"/play/whole_words$": "Lore matches whole words unless told otherwise, as in a fresh SillyTavern.",
}

# Another processor rounds its sums differently, which moves odds a little, and a rank far down the list by a few.
TOLERANCE = 1e-3
LONG_LIST, KEPT_OF_LONG_LIST = 40, 8


def trimmed(value, place, steady=True):
    """What a recording keeps: six digits of a number, the start of a long list, and only the shape of what varies."""
    steady = steady and not UNSTEADY.search(place)
    if isinstance(value, dict):
        return {key: trimmed(each, f"{place}/{key}", steady) for key, each in value.items()}
    if isinstance(value, list):
        is_long = steady and len(value) > LONG_LIST and any(isinstance(each, dict) for each in value)
        kept = value[:KEPT_OF_LONG_LIST] if is_long else value if steady else value[:1]
        items = [trimmed(each, f"{place}/{index}", steady) for index, each in enumerate(kept)]
        return {"list of": len(value), "starting": items} if is_long else items
    if not steady:
        return None if value is None else type(value)()
    return float(f"{value:.6g}") if isinstance(value, float) else value


def kind_of(value):
    return float if type(value) is int else type(value)


def is_close(released, now, place):
    if isinstance(released, float) or place.endswith(("/rank", "/kept")):
        return math.isclose(released, now, rel_tol=TOLERANCE, abs_tol=TOLERANCE / 5)
    return released == now


def differences(released, now, place, exact=True):
    """Yields a line for each field of `released` that `now` lacks or has changed. Fields may be added."""
    exact = exact and not UNSTEADY.search(place) and not any(re.search(pattern, place) for pattern in CORRECTED)
    length = len(released) if isinstance(released, list) else None
    if isinstance(released, dict) and "list of" in released:
        length, released = released["list of"], released["starting"]

    if released is None or now is None:
        if exact and released != now:
            yield f"{place} was {released!r}, and is {now!r}"
    elif kind_of(released) != kind_of(now):
        yield f"{place} was {released!r}, and is {now!r}"
    elif isinstance(released, dict):
        for key, each in released.items():
            if key in now:
                yield from differences(each, now[key], f"{place}/{key}", exact)
            else:
                yield f"{place}/{key} is missing"
    elif isinstance(released, list):
        if exact and length != len(now):
            yield f"{place} had {length} items, and has {len(now)}"
        for index, pair in enumerate(zip(released if exact else released[:1], now, strict=False)):
            yield from differences(*pair, f"{place}/{index}", exact)
    elif exact and not is_close(released, now, place):
        yield f"{place} was {released!r}, and is {now!r}"
