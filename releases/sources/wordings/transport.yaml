# Model-written wordings of Wikidata properties. {s} is the subject and {o} the object.
written_by: model
wordings:
  - relation: P81
    labels: [connecting line]
    subject_noun: station
    object_noun: route
    single_valued: false
    few: [subjects, objects]
    statements:
      - "{s} is a stop on {o}"
      - "{s} is served by {o}"
      - "{o} runs through {s}"
      - "{o} stops at {s}"
      - "{s} lies along {o}"
    negated: "{s} is not a stop on {o}"
    questions:
      - "Which line is {s} on?"
      - "By which line is {s} served?"
      - "Which line runs through {s}?"
      - "Which line stops at {s}?"
      - "Along which line does {s} lie?"
    plural: ["are on {o}", "lie along {o}"]
    plural_negated: "are not on {o}"
    plural_inverse: ["serve {s}", "stop at {s}"]

  - relation: P1192
    labels: [connecting service]
    subject_noun: station
    object_noun: route
    single_valued: false
    statements:
      - "{s} offers a connection to {o}"
      - "passengers at {s} can change to {o}"
      - "there is a connection to {o} at {s}"
      - "{s} has a connection to {o}"
      - "a transfer to {o} is possible at {s}"
    negated: "{s} offers no connection to {o}"
    questions:
      - "To which service does {s} offer a connection?"
      - "To which service can passengers at {s} change?"
      - "To which service is there a connection at {s}?"
      - "Which service does {s} have a connection to?"
      - "To which service is a transfer possible at {s}?"
    plural: ["are served by {o}", "are stops of {o}"]
    plural_negated: "are not served by {o}"

  - relation: P197
    labels: [adjacent station]
    subject_noun: station
    object_noun: station
    single_valued: false
    both_ways: always
    statements:
      - "{s} is one stop from {o}"
      - "{o} is the next station from {s}"
      - "{s} and {o} are adjacent stations"
      - "{s} is the station next to {o}"
      - "{o} is one stop away from {s}"
    negated: "{s} is not one stop from {o}"
    questions:
      - "Which station is one stop from {s}?"
      - "What is the next station from {s}?"
      - "Which station is adjacent to {s}?"
      - "Which station is next to {s}?"
      - "Which station is one stop away from {s}?"
    plural: ["are one stop from {o}", "are the next station from {o}"]
    plural_negated: "are not one stop from {o}"

  - relation: P16
    labels: [highway system]
    subject_noun: route
    object_noun: transport network
    single_valued: true
    statements:
      - "{s} is one of the routes of {o}"
      - "{s} is a route in {o}"
      - "{s} is one of the routes in {o}"
      - "the routes of {o} include {s}"
      - "{o} counts {s} among its routes"
    negated: "{s} is not one of the routes of {o}"
    questions:
      - "To which transport network does {s} belong?"
      - "What is the transport network of {s}?"
      - "In which transport network is {s} a route?"
      - "Which transport network includes {s}?"
      - "Of which transport network is {s} a part?"
    plural: ["belong to {o}", "are roads in {o}"]
    plural_negated: "do not belong to {o}"

  - relation: P1427
    labels: [start point]
    subject_noun: entity
    object_noun: place
    single_valued: true
    statements:
      - "{s} starts in {o}"
      - "the start point of {s} is {o}"
      - "{s} begins in {o}"
      - "{s} gets under way in {o}"
      - "{o} is where {s} starts"
    negated: "{s} does not start in {o}"
    questions:
      - "Where does {s} start?"
      - "What is the start point of {s}?"
      - "Where does {s} begin?"
      - "From where does {s} set out?"
      - "In which place does {s} start?"
    plural: ["start in {o}", "have {o} as their start point"]
    plural_negated: "do not start in {o}"

  - relation: P126
    labels: [maintained by]
    subject_noun: entity
    object_noun: organisation
    single_valued: usually
    statements:
      - "{s} is maintained by {o}"
      - "{o} maintains {s}"
      - "{o} is responsible for the upkeep of {s}"
      - "{s} is looked after by {o}"
      - "the upkeep of {s} falls to {o}"
    negated: "{s} is not maintained by {o}"
    questions:
      - "Who maintains {s}?"
      - "By whom is {s} maintained?"
      - "Who is responsible for the upkeep of {s}?"
      - "Who looks after {s}?"
      - "To whom does the upkeep of {s} fall?"
    plural: ["are maintained by {o}", "are kept up by {o}"]
    plural_negated: "are not maintained by {o}"

  - relation: P137
    labels: [operator]
    subject_noun: entity
    object_noun: organisation
    single_valued: usually
    joins: [[route, organisation], [route, company], [station, organisation], [station, company]]
    statements:
      - "{s} is operated by {o}"
      - "{o} operates {s}"
      - "the operator of {s} is {o}"
      - "{s} is run by {o}"
      - "{o} is the operator of {s}"
    negated: "{s} is not operated by {o}"
    questions:
      - "Who operates {s}?"
      - "What is the operator of {s}?"
      - "By whom is {s} operated?"
      - "Who runs {s}?"
      - "Which organisation is the operator of {s}?"
    plural: ["are operated by {o}", "have {o} as their operator"]
    plural_negated: "are not operated by {o}"
    plural_inverse: ["operate {s}", "are operators of {s}"]

  - relation: P121
    labels: [item operated]
    subject_noun: organisation
    object_noun: entity
    single_valued: false
    joins: [[organisation, route], [company, route]]
    statements:
      - "{s} operates {o}"
      - "{o} is operated by {s}"
      - "{s} runs {o}"
      - "{o} is run by {s}"
      - "{s} is the operator of {o}"
    negated: "{s} does not operate {o}"
    questions:
      - "What does {s} operate?"
      - "What is operated by {s}?"
      - "What does {s} have in service?"
      - "What is in service with {s}?"
      - "What does {s} make use of?"
    plural: ["operate {o}", "have {o} in service"]
    plural_negated: "do not operate {o}"

  - relation: P930
    labels: [type of electrification]
    subject_noun: route
    object_noun: power system
    single_valued: false
    statements:
      - "{s} is electrified with {o}"
      - "the power systems of {s} include {o}"
      - "{s} is powered by {o}"
      - "{o} is a power system of {s}"
      - "trains on {s} are powered by {o}"
    negated: "{s} is not electrified with {o}"
    questions:
      - "With which system is {s} electrified?"
      - "What is the power system of {s}?"
      - "By which system is {s} powered?"
      - "Which system powers the trains on {s}?"
      - "Which power system does {s} use?"
    plural: ["are electrified with {o}", "have the power system {o}"]
    plural_negated: "are not electrified with {o}"
