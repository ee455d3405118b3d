# Input: topic.
format: 1
description: A quadruple from nothing but a topic, in the stages of the ASCB paper's appendix B.1.
system: You help to build a benchmark of factual questions whose answers are lists.
steps:
  - name: pair
    temperature: 1
    prompt: |
      Write `q1`, a question about {{ topic }} whose answer is an unordered list of 2 to 100 things on which
      well-informed people would agree. It must not ask for yes or no, a number, a ranking or an explanation. Avoid the
      first example that comes to mind.

      Then write `q2`: the same question in other words, with exactly the same answers.
    output:
      properties:
        q1: {type: string}
        q2: {type: string}
      required: [q1, q2]
      additionalProperties: false
    checks: [q2_differs, asks_in_english]  # a pipeline for another language can leave out the second

  - name: narrow
    prompt: |
      Question: {{ q1 }}

      Write `q3`: that question with one factual condition added, which some of its answers meet and the others
      clearly do not. It must be a whole question that asks for a list.
    output:
      properties:
        q3: {type: string}
      required: [q3]
      additionalProperties: false

  - name: complement
    prompt: |
      Whole: {{ q1 }}
      Part: {{ q3 }}

      Write `q4`, which asks for every answer to the whole that is not an answer to the part. It must be a whole
      question that can be read alone.
    output:
      properties:
        q4: {type: string}
      required: [q4]
      additionalProperties: false
    checks: [questions_differ, asks_in_english]

  - name: check
    prompt: |
      Q1: {{ q1 }}
      Q2: {{ q2 }}
      Q3: {{ q3 }}
      Q4: {{ q4 }}

      Test these questions on four points:
      - Q2 has exactly the answers of Q1.
      - Q3 and Q4 each have some of the answers of Q1, and no others.
      - Every answer of Q1 belongs to Q3 or to Q4, and none to both. Look for an answer that straddles the line.
      - All four are matters of fact.

      If they pass, set `verdict` to "sound". If a small change mends them, set it to "corrected" and give each
      question that you change. Otherwise set it to "unsound". Leave the other questions empty.
    output:
      properties:
        reason: {type: string}
        verdict: {enum: [sound, corrected, unsound]}
        q1: {type: string}
        q2: {type: string}
        q3: {type: string}
        q4: {type: string}
      required: [reason, verdict, q1, q2, q3, q4]
      additionalProperties: false
    corrects: [q1, q2, q3, q4]  # a corrected quadruple goes through the checks, and this step, again
    reject: {when: "verdict != 'sound'", reason: "{{ reason }}"}
