format: 1
description: >-
  Writes the whole wording of one relation: its nouns, its traits, iKnow's statements and ASCB's plural forms.
  `curate graph wordings --model NAME` runs it on each relation that has none.
system: You turn the relations of a knowledge graph into plain, exact English.
steps:
  - name: wording
    prompt: |
      The relation "{{ label }}" links a subject {s} to an object {o}. Some of its facts:
      {% for pair in examples %}
      - {s} = {{ pair[0] }}; {o} = {{ pair[1] }}
      {% endfor %}

      Describe it. Its name is a database's, so work out from the facts what it means, and say that as you would to a
      friend: "{s} plays the {o}", not "{s} has the role {o}". Every template must mean this relation, in the direction
      of the facts, and sound natural with each of the facts above filled in. Give fewer templates rather than a forced
      one: no odd passive, and no question that opens with a preposition. Names are filled in as they stand. Where a
      side's names are common nouns that need an article, write "the" before its slot in every template, and never "a".
      - `subject_noun`, `object_noun`: a short lower-case singular noun for each side. Prefer one of these: {{ nouns }}.
        Write "entity" for a side that mixes kinds.
      - `single_valued`: whether in the real world, over all time, a subject has at most one object: "always" (place of
        birth), "usually" (nationality) or "no" (languages spoken).
      - `both_ways`: whether a fact also holds turned round: "always" (sibling), "never" (teacher) or "sometimes".
      - `few`: list "subjects" if in the real world an object has few subjects, which an expert could all name (the films
        of a director, but not the people born in a city), and "objects" if a subject has few objects.
      - `statements`: two or three clauses, the plainest first, each with {s} once and {o} once, and no opening capital or full
        stop: "{s} was born in {o}". `negated`: the denial of the first.
      - `questions`: one or two questions for the object, with {s} once: "Where was {s} born?".
      - `plural`: one or two ways to finish "List the <subjects> that ...", with a plural verb first and {o} once: "were born in
        {o}". `plural_negated`: the denial of the first, with "not" or "never".
      - `plural_inverse`: likewise for "List the <objects> that ...", with a plural verb first and {s} once, such as "acted
        in {s}" or "are spoken by {s}". Leave it empty if a subject has one object, or nobody would put it that way.
    output:
      type: object
      properties:
        subject_noun: {type: string}
        object_noun: {type: string}
        single_valued: {enum: [always, usually, "no"]}
        both_ways: {enum: [always, never, sometimes]}
        few: {type: array, items: {enum: [subjects, objects]}}
        statements: {type: array, items: {type: string}, minItems: 2}
        negated: {type: string}
        questions: {type: array, items: {type: string}, minItems: 1}
        plural: {type: array, items: {type: string}, minItems: 1}
        plural_negated: {type: string}
        plural_inverse: {type: array, items: {type: string}}
      required:
        [subject_noun, object_noun, single_valued, both_ways, few, statements, negated, questions, plural,
         plural_negated, plural_inverse]
      additionalProperties: false
    checks: [slots]
