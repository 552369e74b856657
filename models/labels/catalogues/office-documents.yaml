# Model-labelled training catalogue.
skills:
  "docx": "Create and edit Word documents, including styles, tracked changes and tables of contents. Use when the deliverable is a .docx file. Do not use for PDFs."
  "xlsx": "Work with Excel spreadsheets. Use when the user needs formulas, pivot tables or conditional formatting."
  "deck": "Build PowerPoint presentations from an outline or report. Applies the company template and adds speaker notes."
  "pdf-tools": "Merge, split, compress and fill in PDF files. Use whenever an existing PDF needs changing."
  "ocr": "Extract text from scans and photos. Use when a page is an image and cannot be searched or copied."
  "minutes": "Turn meeting transcripts or rough notes into minutes with decisions and action items. Agendas for future meetings are out of scope."
  "mm-batch": "Mail merge letters, labels and certificates from a contact list. Use when the same document goes to many people with their own details."
  "redpen": "Proofread for spelling, grammar and house style. Use on finished drafts before they go out."
cases:
  - {query: "put this on our letterhead", relevant: ["docx"], group: "terse"}
  - {query: "fix the Word heading styles", relevant: ["docx"], group: "terse"}
  - {query: "The numbering in the staff handbook restarts at section four and the footer vanishes on landscape pages.", relevant: ["docx"], group: "plain"}
  - {query: "Accept the editor's tracked changes in proposal.docx and rebuild the table of contents.", relevant: ["docx"], group: "plain"}
  - {query: "Take pages 3 to 9 out of this PDF document and save them separately.", relevant: ["pdf-tools"], forbidden: ["docx"], group: "excluded"}
  - {query: "VLOOKUP gives #N/A", relevant: ["xlsx"], group: "terse"}
  - {query: "pivot table by department", relevant: ["xlsx"], group: "terse"}
  - {query: "Column F should turn red when the date in column C is more than 30 days ago.", relevant: ["xlsx"], group: "plain"}
  - {query: "Build an Excel tracker for our equipment loans, with totals per person.", relevant: ["xlsx"], group: "plain"}
  - {query: "ten slides for the board", relevant: ["deck"], group: "terse"}
  - {query: "PowerPoint from this outline", relevant: ["deck"], group: "terse"}
  - {query: "I'm on stage at Monday's all-hands for 15 minutes and need something to put on the projector about the office move.", relevant: ["deck"], group: "plain"}
  - {query: "Move this old presentation onto the new template and add speaker notes.", relevant: ["deck"], group: "plain"}
  - {query: "combine these Acrobat attachments", relevant: ["pdf-tools"], group: "terse"}
  - {query: "shrink this PDF", relevant: ["pdf-tools"], group: "terse"}
  - {query: "The tender portal takes one upload under 10 MB, and I have five PDFs that come to 40.", relevant: ["pdf-tools"], group: "plain"}
  - {query: "Fill in the supplier registration PDF with our address and flatten it.", relevant: ["pdf-tools"], group: "plain"}
  - {query: "type up this whiteboard snap", relevant: ["ocr"], group: "terse"}
  - {query: "get the text from this scan", relevant: ["ocr"], group: "terse"}
  - {query: "We ran the 1994 archive through the copier, but Ctrl+F finds nothing in any of it.", relevant: ["ocr"], group: "plain"}
  - {query: "Here's a photo of a printed price list. I need the wording in a form I can paste.", relevant: ["ocr"], group: "plain"}
  - {query: "recap this Teams call", relevant: ["minutes"], group: "terse"}
  - {query: "minutes from these notes", relevant: ["minutes"], group: "terse"}
  - {query: "Here's everything that was said on this morning's Zoom. Who agreed to do what, and by when?", relevant: ["minutes"], group: "plain"}
  - {query: "Write up the safety committee meeting formally, with attendees and decisions.", relevant: ["minutes"], group: "plain"}
  - {query: "Draft an agenda for next month's committee meeting.", relevant: [], forbidden: ["minutes"], group: "excluded"}
  - {query: "Avery stickers for 300 addresses", relevant: ["mm-batch"], group: "terse"}
  - {query: "mail merge the renewal letter", relevant: ["mm-batch"], group: "terse"}
  - {query: "Everyone who finished first aid training needs an award with their name and date on it. There are 64 of them.", relevant: ["mm-batch"], group: "plain"}
  - {query: "Produce one letter per tenant from this list, each showing their new rent.", relevant: ["mm-batch"], group: "plain"}
  - {query: "any typos?", relevant: ["redpen"], group: "terse"}
  - {query: "proofread this memo", relevant: ["redpen"], group: "terse"}
  - {query: "English isn't my first language. Can you correct the mistakes in this announcement without changing what it says?", relevant: ["redpen"], group: "plain"}
  - {query: "Check the annual report against house style, especially capitals and British spelling.", relevant: ["redpen"], group: "plain"}
  - {query: "Total the sales by region in the workbook, then make five slides on the results.", relevant: ["xlsx", "deck"], group: "several"}
  - {query: "Read the text off this scanned notice, and check my cover note for errors.", relevant: ["ocr", "redpen"], group: "several"}
  - {query: "Write up yesterday's trustees' call, and generate a personalised invitation for each of our 90 members.", relevant: ["minutes", "mm-batch"], group: "several"}
  - {query: "Add page numbers to the Word policy, and join these three PDFs.", relevant: ["docx", "pdf-tools"], group: "several"}
  - {query: "Build a short induction slideshow. Separately, fix the grammar in this email.", relevant: ["deck", "redpen"], group: "several"}
  - {query: "the printer keeps jamming", relevant: [], group: "none"}
  - {query: "set my out of office", relevant: [], group: "none"}
  - {query: "Give the finance team access to the SharePoint site.", relevant: [], group: "none"}
  - {query: "Find an hour next week when all six directors are free.", relevant: [], group: "none"}
  - {query: "order more toner", relevant: [], group: "none"}
  - {query: "Translate this letter into Portuguese.", relevant: [], group: "none"}
  - {query: "reset my Microsoft password", relevant: [], group: "none"}
  - {query: "Design a logo for the social club.", relevant: [], group: "none"}
  - {query: "same for March", relevant: ["xlsx"], history: ["Write a formula that sums February's overtime"], group: "followup"}
  - {query: "cut it to six", relevant: ["deck"], history: ["Proofread this summary", "Now turn it into a presentation"], group: "followup"}
  - {query: "other way round", relevant: ["pdf-tools"], history: ["Merge cover.pdf and report.pdf", "Put the report first"], group: "followup"}
  - {query: "Pull the action points from this call transcript", relevant: ["minutes"], forbidden: ["xlsx"], history: ["Make a pivot of spend by supplier"], group: "switch"}
  - {query: "Where can we get lunch delivered for twenty?", relevant: [], forbidden: ["docx"], history: ["Set up heading styles in my Word file", "Add a contents page"], group: "switch"}
  - {query: "Perfect, thank you very much.", relevant: [], history: ["Merge the Christmas letter with the client list"], group: "idle"}
conversations:
  - - {"I photographed a 12 page lease and can't copy any of the text": ocr}
    - {"it's in German": ocr}
    - {"page 7 came out as gibberish": ocr}
    - {"Good. Put it in a Word file with proper headings": docx}
    - {"A4, and a contents page at the front": docx}
    - {"numbering restarts after section 3": docx}
    - {"that's it, thank you": null}
  - - {"I need total sales per rep per month from this workbook": xlsx}
    - {"the Orders tab, columns B to H": xlsx}
    - {"I get #N/A in half the rows": xlsx}
    - {"red if under 5,000": xlsx}
    - {"Now make a few slides out of that for Monday": deck}
    - {"six at most, it's for the directors": deck}
    - {"swap 3 and 4": deck}
  - - {"Here are my scribbles from the trustees' meeting, write them up properly": minutes}
    - {"14 May, the treasurer sent apologies": minutes}
    - {"The roof wasn't agreed. We only said we'd get quotes.": minutes}
    - {"Check it for typos before I circulate it": redpen}
    - {"British spelling": redpen}
    - {"And draw up the agenda for June's meeting": null}
    - {"start at 7, an hour max": null}
  - - {"Everyone who finished the course needs a certificate with their name on": mm-batch}
    - {"attendees.xlsx, 86 people": mm-batch}
    - {"the dates are showing as 45812": mm-batch}
    - {"preview looks right, run them all": mm-batch}
    - {"Combine those into a single PDF for the print shop": pdf-tools}
    - {"they only accept 10 MB": pdf-tools}
    - {"wonderful, bye for now": null}
  - - {"Pull pages 4 to 9 out of annual_report.pdf": pdf-tools}
    - {"sorry, 4 to 11": pdf-tools}
    - {"rotate the last one": pdf-tools}
    - {"Then give my cover letter a once-over for mistakes": redpen}
    - {"why did you take that comma out?": redpen}
    - {"Put those edits in the Word copy as tracked changes": docx}
    - {"Can you book a courier to collect it tomorrow?": null}
