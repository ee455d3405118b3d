# Model-written wordings of Wikidata properties. {s} is the subject and {o} the object.
written_by: model
wordings:
  - relation: P17
    labels: [country]
    subject_noun: place
    object_noun: country
    single_valued: [city, region, organisation, cemetery]
    below: containment
    few: [objects]
    odd_for: [language, country, continent, person, work, position, family, team season, time zone]
    statements:
      - "{s} is in {o}"
      - "{o} is home to {s}"
      - "{s} is based in {o}"
      - "{s} is held in {o}"
      - "{s} is situated in {o}"
    only_for:
      - types: [place, institution]
        templates:
          - "{s} is in {o}"
      - types: [city, station, organisation]
        templates:
          - "{o} is home to {s}"
          - "Which country is home to {s}?"
      - types: [place, organisation]
        templates:
          - "Which country is {s} in?"
          - "In which country is {s}?"
      - types: [organisation]
        templates:
          - "{s} is based in {o}"
      - types: [event, competition]
        templates:
          - "{s} is held in {o}"
          - "In which country is {s} held?"
      - types: [place, institution]
        templates:
          - "{s} is situated in {o}"
          - "In which country is {s} located?"
    negated: "{s} is not in {o}"
    questions:
      - "In which country is {s}?"
      - "Which country is {s} in?"
      - "In which country is {s} located?"
      - "Which country is home to {s}?"
      - "In which country is {s} held?"
    plural: ["are in {o}", "are located in {o}"]
    plural_negated: "are not in {o}"
    plural_inverse: ["have had {s} within their borders", "have had {s} on their territory"]
    plural_by_type:
      - types: [event]
        plural: ["took place entirely in {o}", "were held entirely in {o}"]
        plural_negated: "did not take place entirely in {o}"
      - types: [team]  # a cycling team is often run from another country than its licence's
        plural: ["are from {o}"]
        plural_negated: "are not from {o}"
      - types: [organisation]
        plural: ["are based in {o}", "have their base in {o}"]
        plural_negated: "are not based in {o}"
      - types: [river, route]
        plural: ["run through {o}", "pass through {o}"]
        plural_negated: "do not run through {o}"

  - relation: P131
    labels: [located in the administrative territorial entity]
    subject_noun: place
    object_noun: region
    single_valued: usually
    below: containment
    odd_for: [country, continent]
    joins:
      - [region, region]
      - [city, region]
      - [place, region]
      - [place, city]
      - [station, city]
      - [station, region]
      - [cemetery, city]
      - [cemetery, region]
    statements:
      - "{s} is located in {o}"
      - "{s} lies within {o}"
      - "{s} is administratively part of {o}"
      - "{s} is situated in {o}"
      - "{s} falls within the territory of {o}"
    negated: "{s} is not located in {o}"
    questions:
      - "In which administrative area is {s} located?"
      - "Within which administrative area does {s} lie?"
      - "Of which area is {s} administratively a part?"
      - "In which administrative unit is {s} situated?"
      - "Within whose territory does {s} fall?"
    plural: ["are located in {o}", "lie within {o}"]
    plural_negated: "are not located in {o}"
    plural_inverse: ["have administered {s}", "have had {s} under their administration"]

  - relation: P150
    labels: [contains administrative territorial entity, contains the administrative territorial entity]
    subject_noun: region
    object_noun: region
    single_valued: false
    above: containment
    few: [objects]
    joins: [[country, region], [region, region], [region, city]]
    statements:
      - "{s} contains {o}"
      - "{o} is a subdivision of {s}"
      - "{s} has {o} as an administrative division"
      - "the territory of {s} includes {o}"
      - "{o} is an administrative part of {s}"
    negated: "{s} does not contain {o}"
    questions:
      - "Which administrative area does {s} contain?"
      - "What is a subdivision of {s}?"
      - "Which administrative division does {s} have?"
      - "Which area does the territory of {s} include?"
      - "Which area is an administrative part of {s}?"
    plural: ["contain {o}", "have {o} as a subdivision"]
    plural_negated: "do not contain {o}"
    plural_inverse: ["are direct subdivisions of {s}", "come directly under {s} as administrative divisions"]

  - relation: P30
    labels: [continent]
    subject_noun: place
    object_noun: continent
    single_valued: [city, region]
    below: containment
    statements:
      - "{s} is on the continent of {o}"
      - "{s} lies in {o}"
      - "the continent of {s} is {o}"
      - "{s} is situated in {o}"
      - "{o} is the continent where {s} lies"
    negated: "{s} is not on the continent of {o}"
    questions:
      - "On which continent is {s}?"
      - "In which continent does {s} lie?"
      - "What is the continent of {s}?"
      - "On which continent is {s} situated?"
      - "To which continent does {s} belong?"
    plural: ["are in {o}", "are situated in {o}"]
    plural_negated: "are not in {o}"
    plural_by_type:
      - types: [country]
        plural: ["lie at least partly in {o}", "have territory in {o}"]
        plural_negated: "lie wholly outside {o}"

  - relation: P36
    labels: [capital]
    subject_noun: place
    object_noun: city
    above: containment
    few: [objects]
    single_valued: usually
    joins: [[country, city], [region, city]]
    statements:
      - "{s} has {o} as its capital"
      - "the capital of {s} is {o}"
      - "{o} is the capital of {s}"
      - "the capital city of {s} is {o}"
      - "{o} serves as the capital of {s}"
    negated: "{s} does not have {o} as its capital"
    questions:
      - "What is the capital of {s}?"
      - "Which city is the capital of {s}?"
      - "From which city is {s} governed?"
      - "Which city serves as the capital of {s}?"
      - "Which capital does {s} have?"
    plural: ["have had {o} as their capital", "have had {o} as their capital city"]
    plural_negated: "have never had {o} as their capital"
    plural_inverse: ["have been the capital of {s}", "have served as the capital city of {s}"]

  - relation: P1376
    labels: [capital of]
    subject_noun: city
    object_noun: place
    single_valued: usually
    below: containment
    few: [subjects]
    joins: [[city, country], [city, region]]
    statements:
      - "{s} is the capital of {o}"
      - "{o} has {s} as its capital"
      - "{s} serves as the capital of {o}"
      - "{s} is the capital city of {o}"
      - "the capital of {o} is {s}"
    negated: "{s} is not the capital of {o}"
    questions:
      - "What is {s} the capital of?"
      - "Which territory has {s} as its capital?"
      - "Of which territory is {s} the capital?"
      - "Which territory is governed from {s}?"
      - "For which territory does {s} serve as the capital?"
    plural: ["have been the capital of {o}", "have served as the capital city of {o}"]
    plural_negated: "have never been the capital of {o}"
    plural_inverse: ["have had {s} as their capital", "have had {s} as their capital city"]

  - relation: P47
    labels: [shares border with]
    subject_noun: place
    object_noun: place
    single_valued: false
    both_ways: always
    few: [subjects, objects]
    joins: [[country, country], [region, region], [city, city]]
    statements:
      - "{s} borders {o}"
      - "{s} shares a border with {o}"
      - "{s} and {o} are neighbours"
      - "{s} is adjacent to {o}"
      - "{s} has a common border with {o}"
    negated: "{s} does not border {o}"
    questions:
      - "What does {s} border?"
      - "With which place does {s} share a border?"
      - "Which place is a neighbour of {s}?"
      - "Which place is adjacent to {s}?"
      - "Which place has a common border with {s}?"
    plural: ["border {o}", "share a border with {o}"]
    plural_negated: "do not border {o}"
    plural_inverse: ["border {s}", "share a border with {s}"]

  - relation: P190
    labels: [twinned administrative body, sister city]
    subject_noun: city
    object_noun: city
    single_valued: false
    both_ways: always
    few: [subjects, objects]
    joins: [[city, city]]
    statements:
      - "{s} is twinned with {o}"
      - "{s} is a sister city of {o}"
      - "{s} and {o} are twin towns"
      - "{s} has a twinning agreement with {o}"
      - "{o} is a twin town of {s}"
    negated: "{s} is not twinned with {o}"
    questions:
      - "With which place is {s} twinned?"
      - "What is a sister city of {s}?"
      - "Which place is a twin town of {s}?"
      - "With which place does {s} have a twinning agreement?"
      - "Which place is twinned with {s}?"
    plural: ["are twinned with {o}", "are sister cities of {o}"]
    plural_negated: "are not twinned with {o}"
    plural_inverse: ["are twinned with {s}", "are sister cities of {s}"]

  - relation: P530
    labels: [diplomatic relation]
    subject_noun: country
    object_noun: country
    single_valued: false
    both_ways: always
    statements:
      - "{s} has diplomatic relations with {o}"
      - "{s} maintains diplomatic ties with {o}"
      - "{s} and {o} have diplomatic relations"
      - "{o} is a diplomatic partner of {s}"
      - "there are diplomatic relations between {s} and {o}"
    negated: "{s} has no diplomatic relations with {o}"
    questions:
      - "With which country does {s} have diplomatic relations?"
      - "With which country does {s} maintain diplomatic ties?"
      - "Which country is a diplomatic partner of {s}?"
      - "With which country does {s} conduct diplomacy?"
      - "Which country has diplomatic relations with {s}?"
    plural: ["have diplomatic relations with {o}", "maintain diplomatic ties with {o}"]
    plural_negated: "have no diplomatic relations with {o}"
    plural_inverse: ["have diplomatic relations with {s}", "maintain diplomatic ties with {s}"]

  - relation: P37
    labels: [official language]
    subject_noun: country
    object_noun: language
    single_valued: false
    few: [subjects, objects]
    statements:
      - "{s} has {o} as an official language"
      - "the official languages of {s} include {o}"
      - "{o} is an official language of {s}"
      - "{o} has official status in {s}"
      - "{s} uses {o} officially"
    negated: "{s} does not have {o} as an official language"
    questions:
      - "What is the official language of {s}?"
      - "Which language has official status in {s}?"
      - "Which language does {s} use officially?"
      - "Which official language does {s} have?"
      - "Which language is official in {s}?"
    plural: ["have {o} as an official language", "give official status to {o}"]
    plural_negated: "do not have {o} as an official language"
    plural_inverse: ["are official languages of {s}", "have official status in {s}"]

  - relation: P2936
    labels: [language used]
    subject_noun: place
    object_noun: language
    single_valued: false
    joins: [[country, language], [region, language], [city, language]]
    statements:
      - "{o} is spoken in {s}"
      - "the language {o} is used in {s}"
      - "{o} has speakers in {s}"
      - "people in {s} speak {o}"
      - "one language of {s} is {o}"
    negated: "{o} is not spoken in {s}"
    questions:
      - "Which language is used in {s}?"
      - "Which language is spoken in {s}?"
      - "What language do people in {s} speak?"
      - "Which language does {s} use?"
      - "What is a language of {s}?"
    plural: ["use the language {o}", "have {o} among the languages in use"]
    plural_negated: "do not use the language {o}"
    plural_inverse: ["are used in {s}", "are spoken in {s}"]

  - relation: P38
    labels: [currency]
    subject_noun: country
    object_noun: currency
    single_valued: usually
    few: [subjects]
    statements:
      - "{s} uses the {o} as its currency"
      - "the currency of {s} is the {o}"
      - "the {o} is legal tender in {s}"
      - "people in {s} pay with the {o}"
      - "prices in {s} are given in the {o}"
    negated: "{s} does not use the {o} as its currency"
    questions:
      - "What is the currency of {s}?"
      - "Which currency does {s} use?"
      - "Which currency is legal tender in {s}?"
      - "With which currency do people in {s} pay?"
      - "In which currency are prices in {s} given?"
    plural: ["use the {o} as their currency", "have the {o} as legal tender"]
    plural_negated: "do not use the {o} as their currency"

  - relation: P421
    labels: [located in time zone]
    subject_noun: place
    object_noun: time zone
    single_valued: usually
    odd_for: [body of water]
    joins: [[city, time zone], [region, time zone], [station, time zone], [place, time zone]]
    statements:
      - "{s} is in the time zone {o}"
      - "the time zone of {s} is {o}"
      - "{s} observes the time zone {o}"
      - "clocks in {s} are set to {o}"
      - "{s} uses the time zone {o}"
    negated: "{s} is not in the time zone {o}"
    questions:
      - "In which time zone is {s}?"
      - "What is the time zone of {s}?"
      - "Which time zone does {s} observe?"
      - "To which time zone are clocks in {s} set?"
      - "By which time zone does {s} keep time?"
    plural: ["use the time zone {o}", "set their clocks to {o}"]
    plural_negated: "do not use the time zone {o}"

  - relation: P206
    labels: [located in or next to body of water]
    subject_noun: place
    object_noun: body of water
    single_valued: false
    statements:
      - "{s} lies on {o}"
      - "{s} is located in or next to {o}"
      - "{s} is situated by {o}"
      - "{s} is on the shores of {o}"
      - "{s} lies in or beside {o}"
    negated: "{s} does not lie on {o}"
    questions:
      - "On which body of water does {s} lie?"
      - "In or next to which body of water is {s} located?"
      - "By which body of water is {s} situated?"
      - "On the shores of which body of water is {s}?"
      - "Which body of water reaches {s}?"
    plural: ["lie on {o}", "are located in or next to {o}"]
    plural_negated: "do not lie on {o}"
    plural_inverse: ["lie in or next to {s}", "run through or adjoin {s}"]

  - relation: P205
    labels: [basin country]
    subject_noun: body of water
    object_noun: country
    single_valued: false
    few: [objects]
    statements:
      - "{s} has part of its basin in {o}"
      - "{o} is a basin country of {s}"
      - "part of the basin of {s} is in {o}"
      - "the basin of {s} extends into {o}"
      - "{o} lies in the basin of {s}"
    negated: "{s} has no part of its basin in {o}"
    questions:
      - "In which country does {s} have part of its basin?"
      - "What is a basin country of {s}?"
      - "From which country does {s} draw water?"
      - "Into which country does the basin of {s} extend?"
      - "Which country lies in the basin of {s}?"
    plural: ["have part of their basin in {o}", "have a basin that extends into {o}"]
    plural_negated: "have no part of their basin in {o}"
    plural_inverse: ["lie at least partly in the basin of {s}", "are basin countries of {s}"]

  - relation: P403
    labels: [mouth of the watercourse]
    subject_noun: river
    object_noun: body of water
    single_valued: true
    above: flow
    statements:
      - "{s} flows into {o}"
      - "{s} empties into {o}"
      - "the mouth of {s} is at {o}"
      - "{s} discharges into {o}"
      - "{o} receives the waters of {s}"
    negated: "{s} does not flow into {o}"
    questions:
      - "What does {s} flow into?"
      - "Into which body of water does {s} empty?"
      - "Where is the mouth of {s}?"
      - "Into what does {s} discharge?"
      - "Which body of water receives the waters of {s}?"
    plural: ["flow directly into {o}", "have their mouth at {o}"]
    plural_negated: "do not flow directly into {o}"

  - relation: P974
    labels: [tributary]
    subject_noun: river
    object_noun: river
    single_valued: false
    below: flow
    few: [objects]
    statements:
      - "{s} is fed by {o}"
      - "{o} is a tributary of {s}"
      - "{o} flows into {s}"
      - "{s} receives the waters of {o}"
      - "{s} has {o} as a tributary"
    negated: "{s} is not fed by {o}"
    questions:
      - "Which river feeds {s}?"
      - "What is a tributary of {s}?"
      - "Which river flows into {s}?"
      - "Whose waters does {s} receive?"
      - "Which tributary does {s} have?"
    plural: ["are fed by {o}", "have {o} as a tributary"]
    plural_negated: "are not fed by {o}"
    plural_inverse: ["are tributaries of {s}", "flow directly into {s}"]

  - relation: P276
    labels: [location]
    subject_noun: entity
    object_noun: place
    single_valued: usually
    below: containment
    joins:
      - [event, city]
      - [event, place]
      - [race, city]
      - [conflict, city]
      - [conflict, region]
      - [work, museum]
      - [painting, museum]
      - [place, city]
    statements:
      - "{s} is located at {o}"
      - "the location of {s} is {o}"
      - "{s} can be found at {o}"
      - "{o} is the site of {s}"
      - "{s} is situated at {o}"
    negated: "{s} is not located at {o}"
    questions:
      - "Where is {s} located?"
      - "What is the location of {s}?"
      - "Where can {s} be found?"
      - "What is the site of {s}?"
      - "Where is {s} situated?"
    plural: ["have {o} as their location", "are sited at {o}"]
    plural_negated: "do not have {o} as their location"
    plural_by_type:
      - types: [event]
        plural: ["took place in {o}", "were held in {o}"]
        plural_negated: "did not take place in {o}"
      - types: [place, organisation, work]
        plural: ["are located in {o}", "can be found in {o}"]
        plural_negated: "are not located in {o}"

  - relation: P2789
    labels: [connects with]
    subject_noun: route
    object_noun: route
    single_valued: false
    both_ways: always
    joins: [[route, route]]
    statements:
      - "{s} connects with {o}"
      - "{s} is connected to {o}"
      - "{s} links up with {o}"
      - "there is a connection between {s} and {o}"
      - "{s} has a connection with {o}"
    negated: "{s} does not connect with {o}"
    questions:
      - "What does {s} connect with?"
      - "To what is {s} connected?"
      - "What does {s} link up with?"
      - "With what does {s} have a connection?"
      - "What does {s} join?"
    plural: ["connect with {o}", "link up with {o}"]
    plural_negated: "do not connect with {o}"
    plural_inverse: ["connect with {s}", "link up with {s}"]
    plural_by_type:
      - types: [line]
        plural: ["share a station with {o}", "have an interchange with {o}"]
        plural_negated: "do not share a station with {o}"

  - relation: P559
    labels: [terminus]
    subject_noun: route
    object_noun: place
    single_valued: false
    few: [subjects, objects]
    joins: [[route, station], [route, place], [route, city]]
    statements:
      - "{s} ends at {o}"
      - "{o} is a terminus of {s}"
      - "{s} terminates at {o}"
      - "one end of {s} is at {o}"
      - "{s} runs as far as {o}"
    negated: "{s} does not end at {o}"
    questions:
      - "Where does {s} end?"
      - "What is a terminus of {s}?"
      - "Where does {s} terminate?"
      - "Where is one end of {s}?"
      - "How far does {s} run?"
    plural: ["have a terminus at {o}", "begin or end at {o}"]
    plural_negated: "have no terminus at {o}"
    plural_inverse: ["are termini of {s}", "lie at an end of {s}"]

  - relation: P282
    labels: [writing system]
    subject_noun: language
    object_noun: writing system
    single_valued: usually
    statements:
      - "{s} is written in {o}"
      - "the writing system of {s} is {o}"
      - "{s} uses the writing system {o}"
      - "{o} is used to write {s}"
      - "the script of {s} is {o}"
    negated: "{s} is not written in {o}"
    questions:
      - "In which script is {s} written?"
      - "What is the writing system of {s}?"
      - "Which writing system does {s} use?"
      - "Which script is used to write {s}?"
      - "What is the script of {s}?"
    plural: ["are written in {o}", "use {o} as a writing system"]
    plural_negated: "are not written in {o}"

  - relation: P2341
    labels: [indigenous to]
    subject_noun: language
    object_noun: place
    single_valued: false
    statements:
      - "{s} is indigenous to {o}"
      - "{s} is native to {o}"
      - "{o} is a homeland of {s}"
      - "{s} has its roots in {o}"
      - "{o} is a native region of {s}"
    negated: "{s} is not indigenous to {o}"
    questions:
      - "Where is {s} indigenous?"
      - "To which place is {s} native?"
      - "What is a homeland of {s}?"
      - "Where does {s} have its roots?"
      - "To which place is {s} indigenous?"
    plural: ["are indigenous to {o}", "are native to {o}"]
    plural_negated: "are not indigenous to {o}"

  - relation: P1064
    labels: [track gauge]
    subject_noun: route
    object_noun: gauge
    single_valued: true
    statements:
      - "{s} is built to {o}"
      - "the gauge of {s} is {o}"
      - "{s} uses {o}"
      - "the track of {s} has {o}"
      - "{s} is laid to {o}"
    negated: "{s} is not built to {o}"
    questions:
      - "To which gauge is {s} built?"
      - "What is the gauge of {s}?"
      - "Which track gauge does {s} use?"
      - "Which gauge does the track of {s} have?"
      - "To which gauge is {s} laid?"
    plural: ["use {o}", "are built to {o}"]
    plural_negated: "do not use {o}"
