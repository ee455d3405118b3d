# Words for the ladder, whose third rung needs 64 properties in each theme. Model-written. The places, people, firms and
# drugs are invented. Within a theme, no property should imply or rule out another in real life.
format: 1
domains:
  medical:
    - setting: Consider only the patients at Larkfield Clinic.
      noun: patient
      people: true
      names: [Ms Achebe, Mr Bergstrom, Mrs Costa, Mr Dang, Ms Eze, Mr Farouk, Ms Gallo, Mr Horvat, Mrs Iyer]
      series:
        "visits {}":
          &cities [Athens, Berlin, Chicago, Delhi, Edinburgh, Florence, Geneva, Havana, Istanbul, Jakarta,
                   Kingston, Lagos, Madrid, Naples, Ottawa, Paris]
        "wears a {} wristband":
          &colours [red, blue, green, yellow, purple, pink, brown, black, white, grey, gold, silver, beige,
                    turquoise, crimson]
        "knows Nurse {}":
          &surnames [Archer, Baker, Carter, Dyer, Fisher, Glover, Hunter, Mason, Miller, Potter, Sawyer,
                     Shepherd, Slater, Turner, Weaver]
        "has {}": [asthma, eczema, gout, anaemia, arthritis, migraine, tinnitus, glaucoma, vertigo, insomnia, diabetes,
                   sciatica, psoriasis]
        "takes {}": [Alvorex, Brintacil, Cedrafen, Dolmiprax, Elzotan, Fenoquil, Galtrimex, Hydravon, Ixoprel, Jentavir,
                     Kolmazine, Lurafen, Mextral]
        "is allergic to {}": [latex, pollen, peanuts, shellfish, nickel, eggs, wool, sesame, mould, celery, wasps, cats,
                              kiwis]
        "sees {}": [Dr Novak, Dr Osei, Dr Petrov, Dr Quinn, Dr Rossi, Dr Sato, Dr Tembo, Dr Ulrich, Dr Vega, Dr Wong,
                    Dr Yilmaz, Dr Zeller, Dr Murray]
        "is vaccinated against {}": [flu, tetanus, measles, rabies, typhoid, cholera, shingles, mumps, polio, rubella,
                                     diphtheria, hepatitis]
    - setting: Consider only the hospitals of the Westmere health region.
      noun: hospital
      names: [Ashgrove Hospital, Bexley Hospital, Carrow Hospital, Denholm Hospital, Elmstead Hospital,
              Foxley Hospital, Garston Hospital, Hexham Hospital]
      series:
        "has a partner in {}": *cities
        "has a {} wing": *colours
        "consults Professor {}": *surnames
        "offers {}": [dialysis, acupuncture, physiotherapy, radiotherapy, dentistry, counselling, podiatry, midwifery,
                      audiology, hydrotherapy, dermatology, cardiology, neurology]
        "stocks {}": [Noramycin, Oxatrel, Pelvarin, Quillacin, Rovamex, Sertavon, Teravex, Ulmizol, Veltrazine,
                      Wextrafen, Xolipan, Yarmicin, Zentaprol]
        "has {}": [a helipad, a chapel, a library, a canteen, a garden, a laundry, a gym, a nursery, a museum,
                   a florist, a generator, a bookshop, a barber]
        "employs {} interpreter": [a Polish, an Arabic, a Somali, a Tamil, a Turkish, a Korean, a Greek, a Spanish,
                                   an Urdu, a Finnish, a Thai, a Welsh, a Czech]
        "takes part in the {} trial": [Aster, Beacon, Comet, Delta, Ember, Falcon, Granite, Heron, Indigo, Juniper,
                                       Kestrel, Lotus]
  legal:
    - setting: Consider only the firms licensed in the Republic of Orvane.
      noun: firm
      names: [Aldous Trading, Brightwell Holdings, Corbin Partners, Dunmore Group, Eastlake Ventures, Farrow Brothers,
              Greystone Limited, Hartley Supplies]
      series:
        "ships goods to {}": *cities
        "holds a {} permit": *colours
        "owes money to Mr {}": *surnames
        "exports {}": [timber, wine, steel, wool, cheese, glass, paper, salt, leather, honey, cement, tea, copper]
        "has an office in {}": [Oslo, Lima, Cairo, Seoul, Dublin, Nairobi, Prague, Quito, Manila, Lisbon, Toronto,
                                Vienna, Accra]
        "pays the {} levy": [training, harbour, water, carbon, packaging, road, tourism, broadcasting, forestry,
                             parking, waste, noise, heritage]
        "is advised by {}": [Ms Alder, Mr Boateng, Ms Chen, Mr Duarte, Ms Engel, Mr Finch, Ms Gupta, Mr Haddad,
                             Ms Ito, Mr Jansen, Ms Kaplan, Mr Lopez, Ms Moreau]
        "owns the {} trademark": [Acorn, Bison, Cobalt, Dolphin, Eclipse, Fern, Glacier, Harp, Iris, Jade, Kite, Lantern]
    - setting: Consider only the leases held by the Thornbury estate.
      noun: lease
      names: [the Abbott lease, the Barros lease, the Conway lease, the Dimitrov lease, the Ellison lease,
              the Faraday lease, the Garcia lease, the Holloway lease]
      series:
        "is advertised in {}": *cities
        "bears a {} stamp": *colours
        "is known to Judge {}": *surnames
        "permits {}": [fishing, camping, grazing, beekeeping, filming, hunting, quarrying, logging, advertising,
                       brewing, boating, bonfires, concerts]
        "covers {}": [a barn, a cellar, a pond, a stable, a garage, an orchard, a well, a jetty, a greenhouse, a mill,
                      a cottage, a meadow, a workshop]
        "requires insurance against {}": [fire, flood, theft, hail, frost, subsidence, vandalism, lightning, drought,
                                          rot, riots, pests, landslides]
        "has a clause on {}": [arbitration, drainage, fencing, repairs, deposits, inspections, noise, signage, pets,
                               parking, waste, heating, privacy]
        "is on file with {}": [Ms Nakamura, Mr Olsen, Ms Patel, Mr Quiroga, Ms Rahman, Mr Silva, Ms Torres, Mr Usman,
                               Ms Varga, Mr Weiss, Ms Young, Mr Zhou]
  scientific:
    - setting: Consider only the lakes in the Skarvik survey.
      noun: lake
      names: [Lake Arvo, Lake Brenna, Lake Corrin, Lake Dovre, Lake Elva, Lake Fenn, Lake Grane, Lake Hallin]
      series:
        "has a sample stored in {}": *cities
        "has a {} buoy": *colours
        "is studied by Dr {}": *surnames
        "contains traces of {}": [zinc, copper, nickel, cobalt, lithium, boron, iodine, silver, tin, barium, selenium,
                                  chromium, bromine]
        "is home to {}": [pike, trout, eels, perch, carp, crayfish, newts, otters, beavers, mussels, leeches, frogs,
                          turtles]
        "is visited by {}": [herons, swans, cranes, ospreys, geese, terns, grebes, storks, gulls, plovers, cormorants,
                             kingfishers, swallows]
        "has {} on its shore": [willows, birches, reeds, alders, pines, ferns, heather, junipers, oaks, moss, brambles,
                                nettles, poplars]
        "is sampled in {}": [January, February, March, April, May, June, July, August, September, October, November,
                             December]
    - setting: Consider only the bacterial isolates at the Norrby institute.
      noun: isolate
      names: [isolate A4, isolate B7, isolate C2, isolate D9, isolate E5, isolate F1, isolate G8, isolate H3]
      series:
        "is on loan to {}": *cities
        "carries a {} tag": *colours
        "is cited by Dr {}": *surnames
        "ferments {}": [lactose, maltose, sucrose, xylose, mannitol, sorbitol, starch, glycerol, citrate, inulin,
                        pectin, ribose, trehalose]
        "resists {}": [Abramycin, Bexacillin, Cortavex, Durafloxin, Elomycin, Fraxipen, Gentrazol, Halocidin, Isomerex,
                       Jorafen, Kemtacin, Lovamide, Myrotrex]
        "tolerates {}": [salt, acid, frost, heat, bile, ethanol, copper, arsenic, drying, ozone, bleach, pressure,
                         sunlight]
        "carries the {} plasmid": [Alpha, Bravo, Cosmo, Dingo, Echo, Fargo, Gecko, Halo, Igloo, Jumbo, Kilo, Lima, Mango]
        "is studied in {}": [Uppsala, Kyoto, Leiden, Nairobi, Boston, Porto, Perth, Pune, Basel, Bogota, Tartu, Leeds]
  commonsense:
    - setting: Consider only the members of the Fernhill social club.
      noun: member
      people: true
      names: [Amina, Boris, Chloe, Deepak, Elena, Femi, Greta, Hassan, Imani, Joao]
      series:
        "visits {}": *cities
        "wears a {} badge": *colours
        "knows Mrs {}": *surnames
        "plays {}": [chess, tennis, golf, poker, hockey, darts, cricket, rugby, badminton, snooker, bridge, squash,
                     volleyball]
        "speaks {}": [French, Hindi, Swahili, Dutch, Korean, Greek, Polish, Arabic, Italian, Welsh, Thai, Turkish,
                      Danish]
        "owns {}": [a canoe, a piano, a telescope, a parrot, a tent, a motorbike, a drone, a hammock, a loom, a kite,
                    a typewriter, a trampoline, a violin]
        "grows {}": [tomatoes, roses, leeks, tulips, basil, pumpkins, beans, mint, figs, orchids, garlic, rhubarb,
                     lavender]
        "collects {}": [stamps, coins, fossils, maps, postcards, shells, comics, clocks, teapots, buttons, records, dolls]
    - setting: Consider only the shops in the town of Pellham.
      noun: shop
      names: [Archway Stores, Bridge Market, Corner Supplies, Dockside Goods, Elm Pantry, Fountain Bazaar,
              Gable Traders, Hilltop Emporium]
      series:
        "imports goods from {}": *cities
        "sells {} ribbon": *colours
        "buys from Mrs {}": *surnames
        "sells {}": [candles, stamps, flowers, cheese, batteries, umbrellas, socks, maps, honey, paint, toys, soap,
                     firewood]
        "repairs {}": [bicycles, watches, shoes, phones, lamps, kettles, zips, radios, spectacles, locks, prams,
                       suitcases, guitars]
        "delivers to {}": [Ashby, Brayton, Colne, Dunwich, Eyam, Frome, Goole, Hythe, Ilkley, Jarrow, Kendal, Louth,
                           Malton]
        "has {}": [an awning, a cellar, a cat, a website, a lift, a doorbell, a skylight, a safe, a mascot, a bench,
                   a noticeboard, a ramp, a fountain]
        "sponsors the {} club": [rowing, chess, drama, football, hiking, film, judo, poetry, sailing, archery, cycling,
                                 gardening]
  mathematical:
    - setting: Consider only the finite sets of whole numbers on a worksheet.
      noun: set
      names: [set A, set B, set C, set D, set E, set F, set G, set H]
      series:
        "is taught in {}": *cities
        "has a {} sticker": *colours
        "is copied by Mr {}": *surnames
        "contains {}": ["2", "3", "5", "7", "8", "11", "14", "16", "19", "23", "27", "30", "34", "38", "41", "45", "49",
                        "52", "56", "60", "63", "67", "72", "78", "85", "91"]
        "is used in the {} exercise": [counting, sorting, pairing, averaging, graphing, rounding, factoring, doubling,
                                       matching, tiling, coding, guessing, halving]
        "is studied by {}": [Aiko, Bruno, Clara, Dev, Edith, Farid, Gwen, Hugo, Ines, Jamal, Kira, Luca, Mina]
        "is marked with {}": [a star, a cross, a tick, a dagger, an arrow, a circle, a square, a heart, a diamond,
                              a triangle, a flag, a spiral]
    - setting: Consider only the proofs submitted to the Lindholm mathematics prize.
      noun: proof
      names: [proof P1, proof Q2, proof R3, proof S4, proof T5, proof U6, proof V7, proof W8]
      series:
        "is presented in {}": *cities
        "has a {} bookmark": *colours
        "thanks Professor {}": *surnames
        "uses {}": [induction, symmetry, parity, compactness, convexity, duality, counting, interpolation, recursion,
                    probability, colouring, integration, scaling]
        "cites {}": [Euler, Gauss, Noether, Cauchy, Hilbert, Fermat, Cantor, Riemann, Germain, Galois, Ramsey, Turing,
                     Fourier]
        "mentions {}": [primes, matrices, knots, lattices, polygons, groups, spheres, trees, fractals, permutations,
                        logarithms, tensors, ellipses]
        "includes {}": [a diagram, a table, an appendix, a footnote, a glossary, an abstract, a dedication, an index,
                        a photograph, a joke, an epigraph, a conjecture, a program]
        "is checked by {}": [Dr Abara, Dr Brandt, Dr Castro, Dr Dubois, Dr Eriksen, Dr Fujita, Dr Grant, Dr Hakimi,
                             Dr Ivanov, Dr Joshi, Dr Kim, Dr Larsen]
