"""Why a quadruple has its answers, in English. Releases are checked against this text, so it never changes."""

from curate.families.ascb.contents import Proof


def explain(proof: Proof) -> str:
    """It cites the facts on which the verifier runs the queries, and the answers that these give."""
    whole, _, part, rest = proof.answers
    anchor, value = proof.label(proof.anchor), proof.label(proof.value)
    splitting = [fact for fact in proof.facts if f"?answer <{fact[1]}> ?value" in proof.queries[2]]
    values = {proof.label(answer): proof.label(own) or f"not {value}" for answer, _, own in splitting}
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
