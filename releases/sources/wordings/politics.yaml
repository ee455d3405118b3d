# Model-written wordings of Wikidata properties. {s} is the subject and {o} the object.
written_by: model
wordings:
  - relation: P6
    labels: [head of government]
    subject_noun: place
    object_noun: person
    single_valued: usually
    few: [objects]
    statements:
      - "{o} heads the government of {s}"
      - "the head of government of {s} is {o}"
      - "{s} has {o} as its head of government"
      - "the government of {s} is led by {o}"
      - "{o} leads the government of {s}"
    negated: "{o} does not head the government of {s}"
    questions:
      - "Who is the head of government of {s}?"
      - "Who heads the government of {s}?"
      - "By whom is the government of {s} led?"
      - "Whom does {s} have as its head of government?"
      - "Who leads the government of {s}?"
    plural: ["have had {o} as head of government", "have had a government led by {o}"]
    plural_negated: "have never had {o} as head of government"
    plural_inverse: ["have headed the government of {s}", "have been head of government of {s}"]

  - relation: P1001
    labels: [applies to jurisdiction]
    subject_noun: entity
    object_noun: place
    single_valued: usually
    joins: [[position, country], [position, region], [organisation, country], [organisation, region]]
    statements:
      - "{s} has authority in {o}"
      - "the authority of {s} covers {o}"
      - "the jurisdiction of {s} is {o}"
      - "{s} has {o} as its jurisdiction"
      - "{o} is where {s} has authority"
    negated: "{s} has no authority in {o}"
    questions:
      - "Where does {s} have authority?"
      - "Which territory does the authority of {s} cover?"
      - "What is the jurisdiction of {s}?"
      - "In which territory does {s} have authority?"
      - "Which territory does {s} have as its jurisdiction?"
    plural: ["apply to {o}", "belong to the jurisdiction of {o}"]
    plural_negated: "do not apply to {o}"

  - relation: P1308
    labels: [officeholder]
    subject_noun: position
    object_noun: person
    single_valued: usually
    few: [objects]
    statements:
      - "{s} was held by {o}"
      - "{o} holds the office of {s}"
      - "{o} serves as {s}"
      - "the holder of the office of {s} is {o}"
      - "the post of {s} is filled by {o}"
    negated: "{s} was not held by {o}"
    questions:
      - "Who holds the office of {s}?"
      - "Who serves as {s}?"
      - "By whom is the office of {s} held?"
      - "Who fills the post of {s}?"
      - "Who is the holder of the office of {s}?"
    plural: ["have been held by {o}", "have been filled by {o}"]
    plural_negated: "have never been held by {o}"
    plural_inverse: ["have held the office of {s}", "have served as {s}"]

  - relation: P541
    labels: [office contested]
    subject_noun: election
    object_noun: position
    single_valued: true
    statements:
      - "{s} was held to fill {o}"
      - "{o} was contested in {s}"
      - "{s} decided who would hold {o}"
      - "candidates in {s} stood for {o}"
      - "{o} was at stake in {s}"
    negated: "{s} was not held to fill {o}"
    questions:
      - "For which office was {s} held?"
      - "Which office was contested in {s}?"
      - "Which office did {s} fill?"
      - "For which office did candidates in {s} stand?"
      - "Which office was at stake in {s}?"
    plural: ["were held for the office of {o}", "decided who would serve as {o}"]
    plural_negated: "were not held for the office of {o}"

  - relation: P991
    labels: [successful candidate]
    subject_noun: election
    object_noun: person
    single_valued: false
    few: [objects]
    statements:
      - "{o} was elected in {s}"
      - "{o} was voted in at {s}"
      - "{o} was a successful candidate in {s}"
      - "{o} won office in {s}"
      - "{o} won a seat in {s}"
    negated: "{o} was not elected in {s}"
    questions:
      - "Who was elected in {s}?"
      - "Who was the successful candidate in {s}?"
      - "Whom did {s} elect?"
      - "Who won office in {s}?"
      - "For whom did {s} end in victory?"
    plural: ["elected {o}", "ended in victory for {o}"]
    plural_negated: "did not elect {o}"
    plural_inverse: ["were elected in {s}", "were successful candidates in {s}"]

  - relation: P1416
    labels: [affiliation]
    subject_noun: entity
    object_noun: organisation
    single_valued: false
    joins:
      - [person, institution]
      - [person, university]
      - [person, organisation]
      - [institution, institution]
      - [institution, university]
      - [institution, organisation]
      - [organisation, organisation]
    statements:
      - "{s} is affiliated with {o}"
      - "{s} is formally affiliated with {o}"
      - "{s} is an affiliate of {o}"
      - "{s} has an affiliation with {o}"
      - "{o} counts {s} as an affiliate"
    negated: "{s} is not affiliated with {o}"
    questions:
      - "With which organisation is {s} affiliated?"
      - "What is the affiliation of {s}?"
      - "To which organisation is {s} attached?"
      - "With which organisation does {s} have an affiliation?"
      - "Which organisation counts {s} as an affiliate?"
    plural: ["are affiliated with {o}", "have an affiliation with {o}"]
    plural_negated: "are not affiliated with {o}"

  - relation: P6885
    labels: [historical region]
    subject_noun: place
    object_noun: region
    single_valued: usually
    below: containment
    statements:
      - "{s} lies in the historical region of {o}"
      - "{o} is the historical region in which {s} lies"
      - "{s} is traditionally part of {o}"
      - "{s} is within the historical region of {o}"
      - "{o} historically included {s}"
    negated: "{s} does not lie in the historical region of {o}"
    questions:
      - "In which historical region does {s} lie?"
      - "What is the historical region of {s}?"
      - "To which region does {s} historically belong?"
      - "Of which historical region is {s} a part?"
      - "Which region historically included {s}?"
    plural: ["lie in the historical region of {o}", "historically belong to {o}"]
    plural_negated: "do not lie in the historical region of {o}"

  - relation: P241
    labels: [military branch]
    subject_noun: person
    object_noun: armed force
    single_valued: usually
    statements:
      - "{s} served in {o}"
      - "{s} did military service in {o}"
      - "{s} is a veteran of {o}"
      - "{o} had {s} in its ranks"
      - "{s} saw service with {o}"
    negated: "{s} did not serve in {o}"
    questions:
      - "In which armed force did {s} serve?"
      - "Where did {s} do military service?"
      - "Of which armed force is {s} a veteran?"
      - "Which armed force had {s} in its ranks?"
      - "With which armed force did {s} see service?"
    plural: ["served in {o}", "are veterans of {o}"]
    plural_negated: "did not serve in {o}"

  - relation: P3602
    labels: [candidacy in election]
    subject_noun: person
    object_noun: election
    single_valued: false
    statements:
      - "{s} stood as a candidate in {o}"
      - "{s} was a candidate in {o}"
      - "{s} ran in {o}"
      - "the candidates in {o} included {s}"
      - "{s} was on the ballot in {o}"
    negated: "{s} did not stand as a candidate in {o}"
    questions:
      - "In which election did {s} stand as a candidate?"
      - "In which election was {s} a candidate?"
      - "In which election did {s} run?"
      - "Which election had {s} among its candidates?"
      - "In which election was {s} on the ballot?"
    plural: ["stood as candidates in {o}", "ran in {o}"]
    plural_negated: "did not stand as candidates in {o}"
