# Inputs: q1 to q4, original (the four as a list) and names (those that must stay).
format: 1
description: Mends the English of a quadruple from the graph, and has a second agent compare the two versions.
steps:
  - name: polish
    prompt: |
      q1: {{ q1 }}
      q2: {{ q2 }}
      q3: {{ q3 }}
      q4: {{ q4 }}

      These questions were filled in from templates. Reword each as a careful writer would ask it, or return it as it
      is if it reads well. Use everyday words for a database's terms, and one tense throughout. q2 must have other
      words than q1 and be just as natural: prefer a synonym to a relation turned round ("have X as a parent").
      No question may gain or lose an answer. Keep the denial in q4, and keep these names letter for letter:
      {{ names | join("; ") }}
    output:
      properties:
        q1: {type: string}
        q2: {type: string}
        q3: {type: string}
        q4: {type: string}
      required: [q1, q2, q3, q4]
      additionalProperties: false
    checks: [questions_differ, keeps_names]

  - name: compare
    when: "[q1, q2, q3, q4] != original"
    prompt: |
      {% for question in [q1, q2, q3, q4] %}
      Before: {{ original[loop.index0] }}
      After: {{ question }}

      {% endfor %}
      Does each question have exactly the same answers after as before? Give a short reason, then your verdict.
    output:
      properties:
        reason: {type: string}
        same: {type: boolean}
      required: [reason, same]
      additionalProperties: false
    reject: {when: not same, reason: "the meaning changed: {{ reason }}"}
    send_back_to: polish
