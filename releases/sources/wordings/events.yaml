# Model-written wordings of Wikidata properties. {s} is the subject and {o} the object.
written_by: model
wordings:
  - relation: P641
    labels: [sport]
    subject_noun: entity
    object_noun: sport
    single_valued: usually
    joins:
      - [person, sport]
      - [team, sport]
      - [team season, sport]
      - [event, sport]
      - [race, sport]
      - [competition, sport]
      - [league, sport]
      - [organisation, sport]
    statements:
      - "{s} is associated with {o}"
      - "{s} is dedicated to the sport of {o}"
      - "{s} competes in the sport of {o}"
      - "{s} is a competition in the sport of {o}"
      - "the sport contested at {s} is {o}"
    only_for:
      - types: [person, team]
        templates: ["{s} competes in the sport of {o}"]
      - types: [organisation]
        templates: ["{s} is dedicated to the sport of {o}"]
      - types: [event, competition]
        templates: ["{s} is a competition in the sport of {o}", "the sport contested at {s} is {o}"]
    negated: "{s} is not associated with {o}"
    questions:
      - "With which sport is {s} associated?"
      - "What is the sport of {s}?"
      - "Which sport is associated with {s}?"
      - "What sport is {s} associated with?"
      - "Which sport is {s} associated with?"
    plural: ["are associated with the sport of {o}", "have {o} as their sport"]
    plural_negated: "are not associated with the sport of {o}"

  - relation: P54
    labels: [member of sports team]
    subject_noun: person
    object_noun: team
    single_valued: false
    few: [objects]
    statements:
      - "{s} plays for {o}"
      - "{s} is a player at {o}"
      - "{s} is on the roster of {o}"
      - "{o} has {s} on its team"
      - "{s} competes for {o}"
    negated: "{s} does not play for {o}"
    questions:
      - "For which team does {s} play?"
      - "Of which team is {s} a member?"
      - "On whose roster is {s}?"
      - "Which team has {s} on its roster?"
      - "For which team does {s} compete?"
    plural: ["have been members of {o}", "have appeared for {o}"]
    plural_negated: "have never been members of {o}"
    plural_inverse: ["have had {s} on their roster", "have had {s} in their squad"]

  - relation: P1532
    labels: [country for sport]
    subject_noun: person
    object_noun: country
    single_valued: usually
    joins: [[person, country], [team, country]]
    statements:
      - "{s} represents {o} in sport"
      - "{s} competes for {o}"
      - "{s} competes on behalf of {o}"
      - "{s} competes under the flag of {o}"
      - "{s} competes internationally for {o}"
    negated: "{s} does not represent {o} in sport"
    questions:
      - "Which country does {s} represent in sport?"
      - "For which country does {s} compete?"
      - "On behalf of which country does {s} compete?"
      - "Under which country's flag does {s} compete?"
      - "Which country is represented in sport by {s}?"
    plural: ["are from {o}", "come from {o}"]
    plural_negated: "are not from {o}"

  - relation: P413
    labels: [position played on team / speciality]
    subject_noun: person
    object_noun: position
    single_valued: usually
    statements:
      - "{s} plays in the position of {o}"
      - "the playing position of {s} is {o}"
      - "{s} is fielded in the role of {o}"
      - "{o} is the position in which {s} plays"
      - "{s} lines up in the position of {o}"
    negated: "{s} does not play in the position of {o}"
    questions:
      - "In which position does {s} play?"
      - "What is the playing position of {s}?"
      - "In which role is {s} fielded?"
      - "What is the speciality of {s}?"
      - "In which position does {s} line up?"
    plural: ["have played in the position of {o}", "have been fielded in the role of {o}"]
    plural_negated: "have never played in the position of {o}"

  - relation: P118
    labels: [league]
    subject_noun: team
    object_noun: league
    single_valued: usually
    joins: [[team, league], [team, competition], [person, league]]
    statements:
      - "{s} plays in {o}"
      - "{s} is a competitor in {o}"
      - "{s} competes in {o}"
      - "{s} takes part in {o}"
      - "{o} has {s} among its competitors"
    negated: "{s} does not play in {o}"
    questions:
      - "In which league does {s} play?"
      - "What is the league of {s}?"
      - "In which league does {s} compete?"
      - "To which league does {s} belong?"
      - "Which league includes {s}?"
    plural: ["have played in {o}", "have competed in {o}"]
    plural_negated: "have never played in {o}"
    plural_inverse: ["have included {s}", "have had {s} as a competitor"]

  - relation: P286
    labels: [head coach]
    subject_noun: team
    object_noun: person
    single_valued: usually
    few: [objects]
    statements:
      - "{s} is coached by {o}"
      - "the head coach of {s} is {o}"
      - "{o} coaches {s}"
      - "{o} is the head coach of {s}"
      - "{s} has {o} as head coach"
    negated: "{s} is not coached by {o}"
    questions:
      - "Who coaches {s}?"
      - "Who is the head coach of {s}?"
      - "By whom is {s} coached?"
      - "Under whom does {s} train?"
      - "Which person is head coach of {s}?"
    plural: ["have been coached by {o}", "have had {o} as head coach"]
    plural_negated: "have never been coached by {o}"
    plural_inverse: ["have coached {s}", "have been head coach of {s}"]

  - relation: P1344
    labels: [participant of, participant in]
    subject_noun: participant
    object_noun: event
    single_valued: false
    statements:
      - "{s} took part in {o}"
      - "{s} participated in {o}"
      - "{s} was a participant in {o}"
      - "{o} had {s} as a participant"
      - "the participants in {o} included {s}"
    negated: "{s} did not take part in {o}"
    questions:
      - "In which event did {s} take part?"
      - "In which event did {s} participate?"
      - "In what was {s} a participant?"
      - "Which event had {s} as a participant?"
      - "In which event was {s} involved?"
    plural: ["took part in {o}", "were participants in {o}"]
    plural_negated: "did not take part in {o}"
    plural_inverse: ["had {s} as a participant", "counted {s} among their participants"]

  - relation: P710
    labels: [participant]
    subject_noun: event
    object_noun: participant
    single_valued: false
    statements:
      - "the participants in {s} include {o}"
      - "{o} took part in {s}"
      - "{o} participated in {s}"
      - "{s} had {o} as a participant"
      - "{o} was a participant in {s}"
    negated: "the participants in {s} do not include {o}"
    questions:
      - "Who took part in {s}?"
      - "Who participated in {s}?"
      - "Who was a participant in {s}?"
      - "Whom did {s} involve?"
      - "Whom did the participants in {s} include?"
    plural: ["had {o} as a participant", "included {o} among their participants"]
    plural_negated: "did not have {o} as a participant"
    plural_inverse: ["took part in {s}", "were participants in {s}"]

  - relation: P1923
    labels: [participating team]
    subject_noun: event
    object_noun: team
    single_valued: false
    few: [objects]
    joins: [[event, team], [race, team]]
    statements:
      - "{s} was contested by {o}"
      - "{o} was one of the teams in {s}"
      - "{o} competed in {s}"
      - "the teams in {s} included {o}"
      - "{o} was entered in {s}"
    negated: "{s} was not contested by {o}"
    questions:
      - "Which team took part in {s}?"
      - "Which team competed in {s}?"
      - "By which team was {s} contested?"
      - "Which team was entered in {s}?"
      - "Which participating team did {s} have?"
    plural: ["were contested by {o}", "were entered by {o}"]
    plural_negated: "were not contested by {o}"
    plural_inverse: ["took part in {s}", "competed in {s}"]

  - relation: P2321
    labels: [general classification of race participants]
    subject_noun: race
    object_noun: person
    single_valued: false
    statements:
      - "{s} ranked {o} in its general classification"
      - "{o} was placed in the general classification of {s}"
      - "the overall standings of {s} include {o}"
      - "{o} earned an overall placing in {s}"
      - "{o} was classified in {s}"
    negated: "{s} did not rank {o} in its general classification"
    questions:
      - "Who was placed in the general classification of {s}?"
      - "Whom do the overall standings of {s} include?"
      - "Who earned an overall placing in {s}?"
      - "Who was classified in {s}?"
      - "Whom did {s} rank in its general classification?"
    plural: ["ranked {o} in their general classification", "had {o} in their overall standings"]
    plural_negated: "did not rank {o} in their general classification"
    plural_inverse: ["were placed in the general classification of {s}", "appear in the overall standings of {s}"]

  - relation: P1346
    labels: [winner]
    subject_noun: event
    object_noun: winner
    single_valued: usually
    statements:
      - "{s} was won by {o}"
      - "{o} won {s}"
      - "the winner of {s} is {o}"
      - "{o} was victorious in {s}"
      - "victory in {s} went to {o}"
    negated: "{s} was not won by {o}"
    questions:
      - "Who won {s}?"
      - "Who is the winner of {s}?"
      - "By whom was {s} won?"
      - "Who was victorious in {s}?"
      - "To whom did victory in {s} go?"
    plural: ["were won by {o}", "had {o} as a winner"]
    plural_negated: "were not won by {o}"
    plural_inverse: ["are among the winners of {s}", "are listed as winners of {s}"]

  - relation: P2522
    labels: [victory, competition won]
    subject_noun: winner
    object_noun: event
    single_valued: false
    joins: [[team, event], [team, race], [person, event], [person, race]]
    statements:
      - "{s} won {o}"
      - "{s} was the winner of {o}"
      - "{o} was won by {s}"
      - "{s} was victorious in {o}"
      - "{s} took the title at {o}"
    negated: "{s} did not win {o}"
    questions:
      - "What did {s} win?"
      - "Of which event was {s} the winner?"
      - "Which event was won by {s}?"
      - "In which event was {s} victorious?"
      - "What do the victories of {s} include?"
    plural: ["won {o}", "were victorious in {o}"]
    plural_negated: "did not win {o}"
    plural_inverse: ["were won by {s}", "ended in victory for {s}"]

  - relation: P664
    labels: [organizer, organiser]
    subject_noun: event
    object_noun: organisation
    single_valued: usually
    statements:
      - "{s} is organised by {o}"
      - "{o} organises {s}"
      - "the organiser of {s} is {o}"
      - "{s} is run by {o}"
      - "{o} is responsible for staging {s}"
    negated: "{s} is not organised by {o}"
    questions:
      - "Who organises {s}?"
      - "Who is the organiser of {s}?"
      - "By whom is {s} organised?"
      - "Who runs {s}?"
      - "Who is responsible for staging {s}?"
    plural: ["were organised by {o}", "had {o} as their organiser"]
    plural_negated: "were not organised by {o}"

  - relation: P607
    labels: [conflict]
    subject_noun: person
    object_noun: conflict
    single_valued: false
    statements:
      - "{s} fought in {o}"
      - "{s} served in {o}"
      - "{s} saw action in {o}"
      - "{s} took part in the conflict {o}"
      - "{s} was a combatant in {o}"
    negated: "{s} did not fight in {o}"
    questions:
      - "In which conflict did {s} fight?"
      - "In which conflict did {s} serve?"
      - "Where did {s} see action?"
      - "In which conflict did {s} take part?"
      - "In which conflict was {s} a combatant?"
    plural: ["fought in {o}", "saw action in {o}"]
    plural_negated: "did not fight in {o}"

  - relation: P1891
    labels: [signatory]
    subject_noun: treaty
    object_noun: signatory
    single_valued: false
    few: [subjects, objects]
    statements:
      - "{s} was signed by {o}"
      - "{o} signed {s}"
      - "{o} is a signatory of {s}"
      - "the signatories of {s} include {o}"
      - "{s} bears the signature of {o}"
    negated: "{s} was not signed by {o}"
    questions:
      - "Who signed {s}?"
      - "Who is a signatory of {s}?"
      - "By whom was {s} signed?"
      - "Whom do the signatories of {s} include?"
      - "Whose signature does {s} bear?"
    plural: ["were signed by {o}", "have {o} as a signatory"]
    plural_negated: "were not signed by {o}"
    plural_inverse: ["signed {s}", "are signatories of {s}"]

  - relation: P3450
    labels: [sports season of league or competition]
    subject_noun: event
    object_noun: competition
    single_valued: true
    below: containment
    few: [subjects]
    statements:
      - "{s} was an edition of {o}"
      - "{s} was one of the editions of {o}"
      - "the editions of {o} include {s}"
      - "{s} is an edition of {o}"
      - "one edition of {o} was {s}"
    negated: "{s} was not an edition of {o}"
    questions:
      - "Of which competition was {s} a season?"
      - "Of which competition was {s} an edition?"
      - "Which competition has {s} among its seasons?"
      - "As part of which competition was {s} held?"
      - "To which league or competition does {s} belong?"
    plural: ["were seasons of {o}", "were editions of {o}"]
    plural_negated: "were not seasons of {o}"

  - relation: P1327
    labels: [partner in business or sport]
    subject_noun: person
    object_noun: person
    single_valued: false
    both_ways: always
    statements:
      - "{s} is a teammate of {o}"
      - "{s} and {o} are teammates"
      - "{s} is on the same team as {o}"
      - "{s} has {o} as a teammate"
      - "{o} is a teammate of {s}"
    negated: "{s} is not a teammate of {o}"
    questions:
      - "Who is a professional partner of {s}?"
      - "With whom does {s} team up?"
      - "Who is the partner of {s} in business or sport?"
      - "With whom does {s} work in partnership?"
      - "Whose professional partner is {s}?"
    plural: ["have been professional partners of {o}", "have teamed up with {o}"]
    plural_negated: "have never been professional partners of {o}"

  - relation: P5138
    labels: [season of club or team]
    subject_noun: team season
    object_noun: team
    single_valued: true
    below: containment
    statements:
      - "{s} is a season of {o}"
      - "{s} is a season in the history of {o}"
      - "the seasons of {o} include {s}"
      - "{o} played the season {s}"
      - "{s} is one of the seasons of {o}"
    negated: "{s} is not a season of {o}"
    questions:
      - "Of which team is {s} a season?"
      - "Which team has {s} among its seasons?"
      - "Which team played the season {s}?"
      - "Whose season is {s}?"
      - "To which team does the season {s} belong?"
    plural: ["are seasons of {o}", "cover one season of {o}"]
    plural_negated: "are not seasons of {o}"

  - relation: P2416
    labels: [sports discipline competed in]
    subject_noun: person
    object_noun: discipline
    single_valued: false
    statements:
      - "{s} competes in the discipline {o}"
      - "{s} has {o} as a sports discipline"
      - "{s} is a competitor in {o}"
      - "{s} competes in {o} events"
      - "{o} is a discipline of {s}"
    negated: "{s} does not compete in the discipline {o}"
    questions:
      - "In which discipline does {s} compete?"
      - "What is the sports discipline of {s}?"
      - "In what is {s} a competitor?"
      - "In which discipline does {s} enter events?"
      - "Which discipline is {s} active in?"
    plural: ["have competed in the discipline {o}", "have {o} as a sports discipline"]
    plural_negated: "have never competed in the discipline {o}"

  - relation: P2094
    labels: [competition class]
    subject_noun: entity
    object_noun: competition class
    single_valued: usually
    joins: [[race, competition class], [event, competition class]]
    statements:
      - "{s} is rated in {o}"
      - "{s} is ranked in {o}"
      - "{s} is placed in {o}"
      - "{s} is listed in {o}"
      - "{s} falls under {o}"
    negated: "{s} is not rated in {o}"
    questions:
      - "In which competition class is {s} rated?"
      - "Which competition class is {s} rated in?"
      - "In which competition class is {s} placed?"
      - "In which competition class is {s} listed?"
      - "Which competition class does {s} fall under?"
    plural: ["are in the competition class {o}", "fall under the class {o}"]
    plural_negated: "are not in the competition class {o}"

  - relation: P6087
    labels: [coach of sports team]
    subject_noun: person
    object_noun: team
    single_valued: usually
    few: [objects]
    statements:
      - "{s} coaches {o}"
      - "{s} is the coach of {o}"
      - "{o} is coached by {s}"
      - "{s} works as the coach of {o}"
      - "{o} has {s} as a coach"
    negated: "{s} does not coach {o}"
    questions:
      - "Which team does {s} coach?"
      - "Of which team is {s} the coach?"
      - "Which team is coached by {s}?"
      - "Which team does {s} train?"
      - "Which team has {s} as a coach?"
    plural: ["have coached {o}", "have been coaches of {o}"]
    plural_negated: "have never coached {o}"
    plural_inverse: ["have been coached by {s}", "have had {s} as a coach"]

  - relation: P647
    labels: [drafted by]
    subject_noun: person
    object_noun: team
    single_valued: usually
    statements:
      - "{s} was drafted by {o}"
      - "{o} drafted {s}"
      - "{s} was a draft pick of {o}"
      - "{o} picked {s} in the draft"
      - "{s} was chosen in the draft by {o}"
    negated: "{s} was not drafted by {o}"
    questions:
      - "Which team drafted {s}?"
      - "By which team was {s} drafted?"
      - "Whose draft pick was {s}?"
      - "Which team picked {s} in the draft?"
      - "Who chose {s} in the draft?"
    plural: ["were drafted by {o}", "were draft picks of {o}"]
    plural_negated: "were not drafted by {o}"
