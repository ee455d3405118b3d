# Inputs: q1, and the lists paraphrases, broader, narrower and disjoint, which may be empty.
format: 1
description: From a base question to a quadruple, by the four agents of the ASCB paper's appendix B.2.
system: You help to build a benchmark of factual questions whose answers are lists.
steps:
  - name: screen
    prompt: |
      Question: {{ q1 }}

      The question is suitable if all of this is true:
      - Its answer is a list of 2 to 100 distinct things: not yes or no, and not one name, date or number.
      - It asks for one kind of thing only, and not for both a what and a where.
      - Well-informed people would agree on what belongs in the list.

      Give a short reason, then say whether it is suitable. If a small change that keeps its subject would mend it, give
      the mended question as `q1`: a few words that make it exact (a year, "official") or say what a name refers to, or
      the word that a native speaker would have used. It must stay short. Otherwise leave `q1` empty.
    output:
      properties:
        reason: {type: string}
        suitable: {type: boolean}
        q1: {type: string}
      required: [reason, suitable]
      additionalProperties: false
    corrects: [q1]  # an amended question is screened again
    reject: {when: not suitable, reason: "{{ reason }}"}

  - name: paraphrase
    prompt: |
      Question: {{ q1 }}

      Write `q2`: the same question in other words, with exactly the same answers. It must be as plain as the first, and
      sound like something that a person would ask: a synonym or a request serves better than a forced passive.
      {% if paraphrases %}
      Its source offers these paraphrases. Take one only if it is faithful and good English:
      {% for text in paraphrases %}
      - {{ text }}
      {% endfor %}
      {% endif %}
    output:
      properties:
        q2: {type: string}
      required: [q2]
      additionalProperties: false
    checks: [q2_differs, asks_in_english]  # a pipeline for another language can leave out the second

  - name: split
    prompt: |
      Question: {{ q1 }}

      Divide its answers in two by a matter of fact. Write `q3`, which asks for the answers that meet some condition,
      and `q4`, which asks for all the others. Each needs at least one answer, no answer may fall under both, and each
      must be a whole question that reads easily alone, with no clause inside a clause. Choose a condition that someone
      who knows the subject would think of, such as a kind, a region or a role, and not trivia such as a month of birth.
      {% for text in narrower %}
      A narrower question, which may serve as q3: {{ text }}
      {% endfor %}
      {% for text in broader %}
      A broader question, which neither may widen to: {{ text }}
      {% endfor %}
      {% for text in disjoint %}
      A question that shares no answer with it, and so is no part of it: {{ text }}
      {% endfor %}
    output:
      properties:
        q3: {type: string}
        q4: {type: string}
      required: [q3, q4]
      additionalProperties: false
    checks: [questions_differ, asks_in_english]

  - name: check
    prompt: |
      Q1: {{ q1 }}
      Q2: {{ q2 }}
      Q3: {{ q3 }}
      Q4: {{ q4 }}

      Test these questions on six points:
      - Q2 has exactly the answers of Q1.
      - Q3 and Q4 each have some of the answers of Q1, and no others.
      - Every answer of Q1 belongs to Q3 or to Q4, and none to both. Look for an answer that straddles the line.
      - All four are matters of fact.
      - The line between Q3 and Q4 is one that people draw, and was not made up just to tell the answers apart.
      - All four are in correct, natural English, and easy to read at first sight. Q1 comes as someone typed it.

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
