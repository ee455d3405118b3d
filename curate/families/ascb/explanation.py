"""Why a quadruple has its answers, in English. Releases are checked against this text, so it never changes."""

from curate.families.ascb.contents import Proof


def explain(proof: Proof) -> str:
    """It cites the facts on which the verifier runs the queries, and the answers that these give."""
    whole, _, part, rest = proof.answers
    anchor, value = proof.label(proof.anchor), proof.label(proof.value)

    def step(start: str, end: str) -> dict[str, str]:
        return {one: other for one, link, other in proof.facts if f"?{start} <{link}> ?{end}" in proof.queries[2]}

    def named(own: str) -> str:
        return proof.label(own) or f"not {value}"

    values = {proof.label(answer): named(own) for answer, own in step("answer", "value").items()}
    countries = step("place", "value")
    for answer, place in step("answer", "place").items():
        values[proof.label(answer)] = f"{named(countries.get(place, ''))} ({proof.label(place) or 'no name'})"
    lines = [
        f"Q1 and Q2 ask for the same list: the {len(whole)} {proof.topic} that the graph links to {anchor} by the "
        f'relation "{proof.base_relation}". Each has exactly one value of "{proof.split_relation}":',
        *(f"- {answer}: {values[answer]}" for answer in whole),
        *([f"{anchor} has the value {value} too."] if proof.by_comparison else []),
        f"Q3 asks for those whose value is {value}, so it has {len(part)}: {'; '.join(part)}",
        f"Q4 asks for those with another value, so it has {len(rest)}: {'; '.join(rest)}",
    ]
    if proof.left_out:
        lines.append(
            f"The graph also links these to {anchor}, but they count in no list, since it gives them no single value "
            f"or its other facts disagree: {'; '.join(proof.left_out)}"
        )
    return "\n".join(lines)
