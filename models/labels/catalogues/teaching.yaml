# Model-labelled training catalogue.
skills:
  "lesson-plan": "Plan a lesson with objectives, activities and timings. Use when preparing a single class. Not for whole-term planning."
  "quizzer": "Write quizzes and exam questions with answer keys. Use to check what students have learned."
  "marking": "Grade student work against a rubric and write feedback. Use when essays or assignments have been handed in."
  "scaffold": "Adapt materials for different reading levels and additional needs. Use for learners with dyslexia, an IEP or English as a second language."
  "home-note": "Draft messages to parents and guardians. Use for behaviour, attendance, praise and trip notices."
  "lms": "Set up courses, assignments and the gradebook in Canvas or Moodle. Use when something has to be configured online."
cases:
  - {query: "tomorrow's hour on volcanoes", relevant: ["lesson-plan"], group: "terse"}
  - {query: "lesson plan for fractions", relevant: ["lesson-plan"], group: "terse"}
  - {query: "I have Year 8 last thing on Friday and need to introduce photosynthesis. Give me a starter, main and plenary.", relevant: ["lesson-plan"], group: "plain"}
  - {query: "Plan a 45-minute lesson on persuasive writing with one group activity.", relevant: ["lesson-plan"], group: "plain"}
  - {query: "Map out all my history lessons for the whole autumn term.", relevant: [], forbidden: ["lesson-plan"], group: "excluded"}
  - {query: "Kahoot on the Tudors", relevant: ["quizzer"], group: "terse"}
  - {query: "algebra quiz with answers", relevant: ["quizzer"], group: "terse"}
  - {query: "I need ten multiple choice items on cell division, where the wrong options reflect common misconceptions.", relevant: ["quizzer"], group: "plain"}
  - {query: "Write a mock exam on electricity worth 40 marks, with a key.", relevant: ["quizzer"], group: "plain"}
  - {query: "mark these Macbeth paragraphs", relevant: ["marking"], group: "terse"}
  - {query: "feedback on this essay", relevant: ["marking"], group: "terse"}
  - {query: "Twenty-eight lab write-ups came in today. Score each and give one strength and one next step.", relevant: ["marking"], group: "plain"}
  - {query: "Use the rubric to tell me whether this assignment is a B or a C.", relevant: ["marking"], group: "plain"}
  - {query: "easier version for my EAL kids", relevant: ["scaffold"], group: "terse"}
  - {query: "lower the reading level", relevant: ["scaffold"], group: "terse"}
  - {query: "A boy who arrived from Ukraine last month can't follow this worksheet. Add a word bank and sentence starters.", relevant: ["scaffold"], group: "plain"}
  - {query: "Adapt this handout for two pupils with dyslexia.", relevant: ["scaffold"], group: "plain"}
  - {query: "tell Leo's mum he did brilliantly", relevant: ["home-note"], group: "terse"}
  - {query: "trip letter to parents", relevant: ["home-note"], group: "terse"}
  - {query: "Maya has been late six times this month and I need to raise it with her dad without sounding accusing.", relevant: ["home-note"], group: "plain"}
  - {query: "Write a message to all guardians about the new homework routine.", relevant: ["home-note"], group: "plain"}
  - {query: "class can't see module three", relevant: ["lms"], group: "terse"}
  - {query: "weight the Canvas gradebook", relevant: ["lms"], group: "terse"}
  - {query: "Make a drop box that closes at midnight on Sunday and gives two named pupils an extra day.", relevant: ["lms"], group: "plain"}
  - {query: "Copy last year's Moodle course and shift all the dates.", relevant: ["lms"], group: "plain"}
  - {query: "Plan Monday's class on rivers, and write a ten-question test on last week's topic.", relevant: ["lesson-plan", "quizzer"], group: "several"}
  - {query: "Score Aiden's essay, then write to his family about the missing homework.", relevant: ["marking", "home-note"], group: "several"}
  - {query: "Simplify this article for weaker readers, and open a submission page in Canvas.", relevant: ["scaffold", "lms"], group: "several"}
  - {query: "Make a spelling test, plus a note home about sports day.", relevant: ["quizzer", "home-note"], group: "several"}
  - {query: "Fix the category weights in Moodle and give comments on these three stories.", relevant: ["lms", "marking"], group: "several"}
  - {query: "make a seating chart", relevant: [], group: "none"}
  - {query: "the smartboard won't turn on", relevant: [], group: "none"}
  - {query: "Book a coach for 54 children to the science museum.", relevant: [], group: "none"}
  - {query: "Write my application for head of department.", relevant: [], group: "none"}
  - {query: "order glue sticks", relevant: [], group: "none"}
  - {query: "Draw up the playground duty rota for staff.", relevant: [], group: "none"}
  - {query: "how does my teacher pension work", relevant: [], group: "none"}
  - {query: "Choose a musical for the summer production.", relevant: [], group: "none"}
  - {query: "five harder ones", relevant: ["quizzer"], history: ["Write a quiz on the periodic table"], group: "followup"}
  - {query: "here's the next one", relevant: ["marking"], history: ["Plan a lesson on sonnets", "Grade this essay with my rubric"], group: "followup"}
  - {query: "a bit warmer", relevant: ["home-note"], history: ["Email Zara's parents about her talking in class", "Mention the good test result"], group: "followup"}
  - {query: "Why are grades hidden from students in Canvas?", relevant: ["lms"], forbidden: ["lesson-plan"], history: ["Plan a lesson on the water cycle"], group: "switch"}
  - {query: "I keep losing my voice by Thursday. Any tips?", relevant: [], forbidden: ["scaffold"], history: ["Rewrite this text for a reading age of eight", "Add a glossary"], group: "switch"}
  - {query: "you're a lifesaver, thank you", relevant: [], history: ["Write a mock paper on forces"], group: "idle"}
conversations:
  - - {"I'm teaching equivalent fractions tomorrow and have nothing ready": lesson-plan}
    - {"Year 4, 50 minutes, 28 kids": lesson-plan}
    - {"we don't have fraction tiles": lesson-plan}
    - {"Great. Five quick questions for the end to see who got it": quizzer}
    - {"number 4 is too hard": quizzer}
    - {"Two of them only started learning English this year, can you do a version for them?": scaffold}
    - {"Ukrainian and Pashto": scaffold}
    - {"thank you, bed now": null}
  - - {"I've got 24 Macbeth essays to get through": marking}
    - {"use rubric_gcse.pdf, out of 30": marking}
    - {"why did number 9 only get 14?": marking}
    - {"Keep comments to two strengths and a target. They won't read more.": marking}
    - {"Now put the scores into Canvas": lms}
    - {"10B English, keep them hidden until Friday": lms}
    - {"Can you write my application for head of department?": null}
    - {"eight years teaching, three as second": null}
  - - {"I need to tell a family their son has been late six times this month": home-note}
    - {"first contact, keep it friendly": home-note}
    - {"mention he's doing really well in science": home-note}
    - {"Another one, to all families, about the museum trip": home-note}
    - {"12 March, £8, packed lunch": home-note}
    - {"And plan a class on the Romans for the day before we go": lesson-plan}
    - {"is it half term yet, ha": null}
  - - {"Make an end of unit test on cell biology": quizzer}
    - {"ninth grade, 20 multiple choice and 3 written": quizzer}
    - {"the answer is B way too often": quizzer}
    - {"Set it up in Moodle with a 40 minute limit": lms}
    - {"opens Monday at 9, one attempt": lms}
    - {"students say it shows as not available": lms}
    - {"Map out the whole spring term for me next": null}
  - - {"This article on volcanoes is too hard for my weaker readers": scaffold}
    - {"reading age about 8": scaffold}
    - {"Keep magma and eruption. They need those for the test.": scaffold}
    - {"That's good. Now look over the paragraphs they handed in and give feedback": marking}
    - {"ignore spelling": marking}
    - {"The last one was brilliant, write a line to her mum saying so": home-note}
    - {"short enough for a text": home-note}
