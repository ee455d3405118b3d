# Words for generated scenarios. Model-written. The places, people, rules and drugs are invented.
# Within a theme, every combination of properties, exclusions and amounts must be possible, in real life and in
# arithmetic, since the generator links them at random. So no theme has both "a negative mean" and "a negative term".
format: 1
domains:
  medical:
    - setting: Consider only the patients at Harbour Clinic.
      noun: patient
      people: true
      names: [Ms Okafor, Mr Lindqvist, Mrs Haddad, Mr Tanaka, Ms Moreau, Mr Castillo, Ms Novak, Mr Mensah]
      properties:
        [has asthma, has diabetes, has high blood pressure, is allergic to penicillin, needs a weekly blood test,
         wears a heart monitor, follows a special diet, has an appointment on Friday, sees a physiotherapist,
         is due for an eye exam, has a history of migraine, is vaccinated against flu]
      exclusions: [[is an inpatient, is an outpatient], [has blood type O, has blood type AB]]
      quantities:
        - {name: age, phrase: "is {} years old", values: [30, 40, 50, 60, 65, 75]}
        - {name: weight in kg, phrase: "weighs {} kg", values: [55, 60, 70, 80, 90, 100]}
      relations: [{verb: takes, noun: trial drug, names: [Veltrazine, Corimab, Daxoprel]}]
    - setting: Consider only the volunteers in a sleep study at Northfield Hospital.
      noun: volunteer
      people: true
      names: [Amara, Jonas, Priya, Mateo, Ingrid, Kenji, Leila, Tomasz]
      properties:
        [snores, keeps a sleep diary, has insomnia, drinks coffee daily, works night shifts, wears a wrist sensor,
         takes melatonin, reports morning headaches, has an iron deficiency, is booked for a brain scan, smokes]
      exclusions: [[is in the placebo group, is in the treatment group], [is a new recruit, is a returning participant]]
      quantities:
        - {name: nightly sleep in hours, phrase: "sleeps {} hours a night", values: [5, 6, 7, 8, 9]}
        - {name: resting pulse, phrase: "has a resting pulse of {} beats a minute", values: [50, 60, 70, 80, 90]}
      relations: [{verb: attends, noun: evening session, names: [the Monday session, the Thursday session]}]
    - setting: Consider only the medicines in the pharmacy of St Brigid's Hospital.
      noun: medicine
      names: [Alvorex, Brintacil, Cedrafen, Dolmiprax, Elzotan, Fenoquil, Galtrimex, Hydravon]
      properties:
        [causes drowsiness, needs a prescription, is kept in the fridge, contains lactose, lowers blood pressure,
         is made abroad, is approved for children, is taken with food, can cause a rash, is sensitive to light,
         has a generic version]
      exclusions: [[is sold only as a tablet, is sold only as a syrup], [is in stock, is sold out]]
      quantities:
        - {name: daily dose in mg, phrase: "has a daily dose of {} mg", values: [10, 25, 50, 100, 200, 400]}
        - {name: half life in hours, phrase: "has a half-life of {} hours", values: [2, 4, 8, 12, 24]}
      relations: [{verb: is supplied to, noun: surgical ward, names: [Ward Seven, the Linden Ward]}]
    - setting: Consider only the nurses at Eastgate Medical Centre.
      noun: nurse
      people: true
      names: [Nurse Adeyemi, Nurse Brandt, Nurse Chaudhry, Nurse Duarte, Nurse Eriksen, Nurse Fujita]
      properties:
        [gives vaccinations, is trained in wound care, carries a pager, makes home visits, can order blood tests,
         supervises students, works at weekends, is on the resuscitation team, can read a cardiogram,
         has a key to the drug cabinet]
      exclusions: [[works full time, works part time], [is on duty today, is on leave today]]
      quantities: [{name: years of experience, phrase: "has {} years of experience", values: [2, 5, 10, 15, 20]}]
      relations: [{verb: assists, noun: surgeon, names: [Dr Petrov, Dr Nakamura, Dr Osei]}]
  legal:
    - setting: Consider only the contracts on file at the firm of Alder and Finch.
      noun: contract
      names: [the Bellweather contract, the Corvin contract, the Dunmore contract, the Eastlake contract,
              the Farrow contract, the Greystone contract]
      properties:
        [has an arbitration clause, renews automatically, requires a witness, is governed by foreign law,
         limits liability, can be assigned to a third party, includes a penalty for delay, is confidential,
         needs board approval, is backed by a guarantor, allows early termination]
      exclusions: [[is written only in English, is written only in French],
                   [has exactly two parties, has more than two parties]]
      quantities:
        - {name: value in euros, phrase: "is worth {} euros", values: [5000, 10000, 25000, 50000, 100000]}
        - {name: notice period in days, phrase: "has a notice period of {} days", values: [7, 14, 30, 60, 90]}
      relations: [{verb: is reviewed by, noun: senior partner, names: [Ms Alder, Mr Finch]}]
    - setting: Consider only the tenants covered by the housing code of the town of Marlow Bay.
      noun: tenant
      people: true
      names: [Ms Ferreira, Mr Kowalski, Mrs Nguyen, Mr Abara, Ms Sorensen, Mr Delgado, Ms Rahman]
      properties:
        [has a written lease, is allowed to sublet, pays a deposit, is entitled to a parking space, keeps a pet,
         is required to insure the flat, receives housing benefit, is liable for minor repairs, has the right to renew,
         owes a service charge, belongs to the residents' association]
      exclusions: [[lives alone, lives with a partner], [is behind with the rent, is up to date with the rent]]
      quantities:
        - {name: monthly rent in euros, phrase: "pays {} euros a month in rent", values: [500, 750, 900, 1200, 1500]}
        - {name: months of tenancy, phrase: "has a tenancy of {} months", values: [6, 12, 18, 24, 36]}
      relations: [{verb: has access to, noun: shared garden, names: [the Rose Garden, the Orchard Garden]}]
    - setting: Consider only the cases before the district court of Wexcombe.
      noun: case
      names: [the Ashby case, the Barros case, the Conway case, the Dimitrov case, the Ellison case, the Faraday case]
      properties:
        [is heard in private, involves an expert witness, can be appealed, needs an interpreter, qualifies for legal aid,
         has a preliminary hearing, is listed for the spring, concerns a debt, relies on video evidence,
         involves a local resident, requires a written judgment]
      exclusions: [[is a civil matter, is a criminal matter], [is heard by a jury, is heard by a judge alone]]
      quantities:
        - {name: days of hearing, phrase: "needs {} days in court", values: [2, 5, 10, 15, 20]}
        - {name: costs in euros, phrase: "has costs of {} euros", values: [1000, 2500, 5000, 10000, 20000]}
      relations: [{verb: cites, noun: binding precedent, names: [the Harlow ruling, the Pemberton ruling]}]
    - setting: Consider only the companies registered in the Republic of Veland.
      noun: company
      names: [Arden Foods, Boreal Shipping, Calder Textiles, Dovetail Software, Ember Energy, Foxglove Media]
      properties:
        [is required to publish its accounts, holds an export licence, is audited every year, processes personal data,
         has a compliance officer, pays the training levy, can bid for public contracts, owns a trademark,
         has a works council, is under investigation, receives a state subsidy]
      exclusions: [[is listed on the stock exchange, is privately held], [is solvent, is insolvent]]
      quantities: [{name: number of employees, phrase: "employs {} people", values: [10, 25, 50, 100, 250, 500]}]
      relations: [{verb: reports to, noun: national regulator, names: [the Trade Authority, the Revenue Board]}]
  scientific:
    - setting: Consider only the rock samples collected on the Kestrel expedition.
      noun: sample
      names: [sample A1, sample B4, sample C7, sample D2, sample E9, sample F3, sample G6]
      properties:
        [is magnetic, contains quartz, glows under ultraviolet light, reacts with acid, is porous, is radioactive,
         conducts electricity, contains copper, has a layered structure, shows signs of weathering, has a green tint]
      exclusions: [[is igneous, is sedimentary], [comes from the summit, comes from the valley floor]]
      quantities:
        - {name: mass in grams, phrase: "weighs {} grams", values: [50, 100, 200, 350, 500]}
        - {name: age in millions of years, phrase: "is {} million years old", values: [10, 40, 100, 250, 400]}
      relations: [{verb: is studied by, noun: partner laboratory, names: [the Uppsala laboratory, the Nairobi laboratory]}]
    - setting: Consider only the bacterial strains in the Halden culture collection.
      noun: strain
      names: [strain K1, strain L5, strain M8, strain N2, strain P7, strain R4]
      properties:
        [forms spores, ferments lactose, carries a plasmid, produces a toxin, can swim, forms a biofilm,
         tolerates salt, fixes nitrogen, produces a yellow pigment, survives freezing, has a capsule]
      exclusions: [[is spherical, is shaped like a rod], [needs oxygen, grows only without oxygen]]
      quantities:
        - {name: doubling time in minutes, phrase: "has a doubling time of {} minutes", values: [20, 30, 45, 60, 90]}
        - {name: number of genes, phrase: "has {} genes", values: [2000, 3000, 4000, 5000, 6000]}
      relations: [{verb: resists, noun: test antibiotic, names: [Noramycin, Teravex, Quillacin]}]
    - setting: Consider only the planets found by the Meridian sky survey.
      noun: planet
      names: [Arcas, Belisa, Cyrene, Dagon, Eirene, Fornax, Galene]
      properties:
        [has rings, has a moon, has a magnetic field, has polar vortices, is tidally locked, has a tilted axis,
         has thick clouds, shows traces of methane, has an eccentric orbit, is due for a second observation, belongs to a binary system]
      exclusions: [[is rocky, is a gas giant], [orbits a young star, orbits an ancient star]]
      quantities:
        - {name: orbital period in days, phrase: "has an orbital period of {} days", values: [10, 50, 100, 300, 700]}
        - {name: distance in light years, phrase: "is {} light years away", values: [20, 50, 100, 200, 500]}
      relations: [{verb: is visible to, noun: space telescope, names: [the Argus telescope, the Lyra telescope]}]
    - setting: Consider only the plant species recorded on Tern Island.
      noun: species
      names: [silverwort, marsh bellflower, dune sedge, cliff sorrel, island vetch, grey samphire]
      properties:
        [flowers in spring, has waxy leaves, tolerates drought, is pollinated by moths, has deep roots, bears thorns,
         is toxic to sheep, spreads by runners, has winged seeds, survives frost, grows in the shade]
      exclusions: [[is native to the island, is an introduced plant], [is an annual, is a perennial]]
      quantities: [{name: typical height in cm, phrase: "has a typical height of {} cm", values: [10, 20, 40, 60, 100]}]
      relations: [{verb: grows in, noun: survey plot, names: [the North Plot, the Shore Plot]}]
  commonsense:
    - setting: Consider only the people who live on Juniper Street.
      noun: resident
      people: true
      names: [Alice, Bashir, Carmen, Dmitri, Esther, Farid, Grace, Hiro]
      properties:
        [owns a bicycle, has a dog, grows tomatoes, plays the piano, can speak Spanish, sings in the choir,
         bakes bread, has a library card, goes running, drives an electric car, is a keen photographer]
      exclusions: [[is an only child, has a sister], [is a vegetarian, eats meat]]
      quantities:
        - {name: age, phrase: "is {} years old", values: [21, 30, 40, 50, 65]}
        - {name: height in cm, phrase: "is {} cm tall", values: [155, 160, 170, 180, 190]}
      relations: [{verb: visits, noun: local bakery, names: [the Corner Bakery, the Old Mill Bakery]}]
    - setting: Consider only the dishes on the menu at the Copper Kettle.
      noun: dish
      names: [the harvest pie, the house stew, the garden risotto, the market curry, the winter tart, the noodle bowl]
      properties:
        [contains nuts, is spicy, comes with a salad, is available to take away, contains garlic, is on the lunch menu,
         is topped with cheese, contains mushrooms, is a house speciality, comes with bread, is new this season]
      exclusions: [[is served hot, is served cold], [is a starter, is a main course]]
      quantities:
        - {name: price in euros, phrase: "costs {} euros", values: [8, 10, 12, 15, 20]}
        - {name: minutes to prepare, phrase: "takes {} minutes to prepare", values: [10, 15, 20, 30, 45]}
      relations: [{verb: goes well with, noun: local wine, names: [the Ridge Red, the Valley White]}]
    - setting: Consider only the dogs at the Willow Lane shelter.
      noun: dog
      names: [Biscuit, Juno, Pepper, Rufus, Mabel, Otis, Ziggy]
      properties:
        [is afraid of thunder, likes to swim, has a microchip, barks at strangers, is good with children, wears a harness,
         can catch a ball, sleeps indoors, has a curly coat, chases squirrels, is ready for adoption]
      exclusions: [[is a puppy, is fully grown], [is a purebred, is a mongrel]]
      quantities: [{name: weight in kg, phrase: "weighs {} kg", values: [5, 10, 15, 20, 30]}]
      relations: [{verb: trusts, noun: weekend volunteer, names: [Nadia, Oliver, Sunita]}]
    - setting: Consider only the rooms at the Seaview Hotel.
      noun: room
      names: [the Amber Room, the Birch Room, the Coral Room, the Dune Room, the Heather Room, the Ivory Room]
      properties:
        [has a fireplace, faces the sea, has a bathtub, is air conditioned, has a desk, is near the lift, has a carpet,
         comes with breakfast, has a safe, is open to guests with pets, gets the morning sun]
      exclusions: [[is on the ground floor, is on the top floor], [is booked tonight, is free tonight]]
      quantities:
        - {name: nightly price in euros, phrase: "costs {} euros a night", values: [60, 80, 100, 150, 200]}
        - {name: area in square metres, phrase: "measures {} square metres", values: [15, 20, 25, 30, 40]}
      relations: [{verb: is close to, noun: fire exit, names: [the East Exit, the Garden Exit]}]
  mathematical:
    - setting: Consider only the graphs drawn in one chapter of a textbook.
      noun: graph
      names: [graph G1, graph G2, graph G3, graph H1, graph H2, graph H3]
      properties:
        [is planar, contains a triangle, has a vertex of degree seven, has a bridge, is drawn in colour,
         has a caption, contains a cycle of length five, has an even number of edges, has weighted edges,
         has labelled vertices]
      exclusions: [[is connected, has several components]]
      quantities: [{name: number of vertices, phrase: "has {} vertices", values: [20, 24, 30, 40, 50]}]
      relations: [{verb: appears in, noun: revision exercise, names: [Exercise 4, Exercise 9, Exercise 12]}]
    - setting: Consider only the finite sequences of integers on a worksheet.
      noun: sequence
      names: [sequence P, sequence Q, sequence R, sequence S, sequence T, sequence U]
      properties:
        [contains a prime, contains a perfect square, has a negative term, has a repeated term, starts with an odd term,
         ends with a multiple of five, has an even sum, contains two consecutive integers,
         has a term with three digits, contains a multiple of seven]
      exclusions: [[has an odd third term, has an even third term], [is on the front page, is on the back page]]
      quantities: [{name: number of terms, phrase: "has {} terms", values: [12, 16, 20, 25, 30]}]
      relations: [{verb: is used in, noun: homework task, names: [the sorting task, the averaging task]}]
    - setting: Consider only the real functions in a calculus problem set.
      noun: function
      names: [function F, function G, function H, function K, function P, function Q]
      properties:
        [is continuous at zero, is bounded, has a root, has a local maximum, has a fixed point, takes a negative value,
         has a horizontal asymptote, has an inflection point, is defined piecewise, is plotted in the answer key]
      exclusions: [[is marked as easy, is marked as hard], [is on the first page, is on the last page]]
      quantities: [{name: number of problems, phrase: "appears in {} problems", values: [2, 4, 6, 8, 12]}]
      relations: [{verb: is discussed by, noun: teaching assistant, names: [Ms Ibarra, Mr Sandhu]}]
    - setting: Consider only the square matrices in a linear algebra exam.
      noun: matrix
      names: [matrix A, matrix B, matrix C, matrix D, matrix M, matrix N]
      properties:
        [is symmetric, has a fractional entry, has a zero off its diagonal, has a negative entry, has a repeated eigenvalue,
         has an even number on its diagonal, has a prime entry, has an entry above fifty, is written in block form,
         appears in two questions]
      exclusions: [[is invertible, is singular], [has an odd rank, has an even rank]]
      quantities: [{name: number of rows, phrase: "has {} rows", values: [6, 8, 10, 12, 16]}]
      relations: [{verb: is discussed in, noun: revision class, names: [the Monday class, the Friday class]}]
