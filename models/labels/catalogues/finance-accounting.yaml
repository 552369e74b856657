# Model-labelled training catalogue.
skills:
  "bank-rec": "Reconcile bank statements to the ledger."
  "ap": "Code and approve supplier invoices and prepare payment runs. Not for employee expenses."
  "dunning": "Chase overdue customer invoices."
  "t-and-e": "Check employee expense claims against policy."
  "close": "Month-end close: accruals, prepayments and journals."
  "vat": "Prepare VAT returns. Don't use this for corporation tax."
  "payroll": "Run payroll and produce payslips."
  "runway": "13-week cash flow forecast."
  "bva": "Budget versus actual variance commentary."
  "far": "Fixed asset register and depreciation schedules."
  "pbc": "Gather evidence for external auditors' requests."
  "dcf": "Value a company with discounted cash flow and comparables."
  "fx-hedge": "Measure currency exposure and plan hedges."
cases:
  - {query: "Xero and Barclays don't agree", relevant: ["bank-rec"], group: "terse"}
  - {query: "reconcile the October statement", relevant: ["bank-rec"], group: "terse"}
  - {query: "Our books say 48,210 but Chase says 47,935. Find the difference.", relevant: ["bank-rec"], group: "plain"}
  - {query: "Match these 300 bank lines to ledger entries and list what's left over.", relevant: ["bank-rec"], group: "plain"}
  - {query: "which bills are due Friday?", relevant: ["ap"], group: "terse"}
  - {query: "prepare the supplier payment run", relevant: ["ap"], group: "terse"}
  - {query: "The vendor charged for 120 units, the PO says 100 and the warehouse received 98. Do we pay?", relevant: ["ap"], group: "plain"}
  - {query: "Code these twelve supplier invoices to cost centres and send them for approval.", relevant: ["ap"], group: "plain"}
  - {query: "Approve this employee's expenses from the Berlin trip.", relevant: ["t-and-e"], forbidden: ["ap"], group: "excluded"}
  - {query: "who still owes us?", relevant: ["dunning"], group: "terse"}
  - {query: "chase the overdue invoices", relevant: ["dunning"], group: "terse"}
  - {query: "Harlow Ltd is 75 days late on 18k and has ignored two reminders. Write something firmer.", relevant: ["dunning"], group: "plain"}
  - {query: "Go through aged receivables and draft a note to each customer more than a month overdue.", relevant: ["dunning"], group: "plain"}
  - {query: "can a rep get his minibar reimbursed?", relevant: ["t-and-e"], group: "terse"}
  - {query: "audit this expense claim", relevant: ["t-and-e"], group: "terse"}
  - {query: "Someone submitted a 340 dollar dinner with no receipt, plus mileage for their commute. What's allowed?", relevant: ["t-and-e"], group: "plain"}
  - {query: "Check the sales team's May claims against the hotel and meal limits.", relevant: ["t-and-e"], group: "plain"}
  - {query: "spread annual insurance over twelve periods", relevant: ["close"], group: "terse"}
  - {query: "post the month-end accruals", relevant: ["close"], group: "terse"}
  - {query: "The lawyers worked for us in June but haven't billed yet. Book the cost before I lock the period.", relevant: ["close"], group: "plain"}
  - {query: "What's left on the close checklist, and which journals need reversing?", relevant: ["close"], group: "plain"}
  - {query: "reverse charge, which box?", relevant: ["vat"], group: "terse"}
  - {query: "Q2 VAT return", relevant: ["vat"], group: "terse"}
  - {query: "Our MTD submission is due on the 7th. Work out output less input tax for the quarter.", relevant: ["vat"], group: "plain"}
  - {query: "We imported goods using postponed accounting. How does that appear on the VAT return?", relevant: ["vat"], group: "plain"}
  - {query: "Prepare our corporation tax return for last year.", relevant: [], forbidden: ["vat"], group: "excluded"}
  - {query: "wages for this fortnight", relevant: ["payroll"], group: "terse"}
  - {query: "reissue Ana's payslip", relevant: ["payroll"], group: "terse"}
  - {query: "The new hire started on the 12th at 42k a year. What's his take-home this month after PAYE and pension?", relevant: ["payroll"], group: "plain"}
  - {query: "Add the warehouse overtime and run December payroll early.", relevant: ["payroll"], group: "plain"}
  - {query: "when does the money run out?", relevant: ["runway"], group: "terse"}
  - {query: "update the cash forecast", relevant: ["runway"], group: "terse"}
  - {query: "If our biggest client pays a month late, do we hit the overdraft before March?", relevant: ["runway"], group: "plain"}
  - {query: "Roll the 13-week view forward and include the loan repayment.", relevant: ["runway"], group: "plain"}
  - {query: "why did marketing overspend?", relevant: ["bva"], group: "terse"}
  - {query: "Q3 variance commentary", relevant: ["bva"], group: "terse"}
  - {query: "Gross margin came in four points under plan. Break that into price, volume and mix for the CFO.", relevant: ["bva"], group: "plain"}
  - {query: "Compare actuals with budget by department and explain anything over 10%.", relevant: ["bva"], group: "plain"}
  - {query: "net book value of the forklift", relevant: ["far"], group: "terse"}
  - {query: "depreciation schedule for new laptops", relevant: ["far"], group: "terse"}
  - {query: "We sold the van for 6,000 after three of its five years. What's the gain or loss?", relevant: ["far"], group: "plain"}
  - {query: "Add the new CNC machine to the asset register, straight line over eight years.", relevant: ["far"], group: "plain"}
  - {query: "KPMG wants 25 samples", relevant: ["pbc"], group: "terse"}
  - {query: "evidence for the auditors", relevant: ["pbc"], group: "terse"}
  - {query: "Deloitte start fieldwork on Monday and their list has 40 open items. Pull the support together.", relevant: ["pbc"], group: "plain"}
  - {query: "The external auditor asked for contracts and delivery notes behind these ten sales.", relevant: ["pbc"], group: "plain"}
  - {query: "what's this business worth?", relevant: ["dcf"], group: "terse"}
  - {query: "discounted cash flow for Target Co", relevant: ["dcf"], group: "terse"}
  - {query: "We may buy a competitor with 2m EBITDA growing 8%. What would be a fair price?", relevant: ["dcf"], group: "plain"}
  - {query: "Redo the terminal value at a 10% WACC and cross-check with comparables.", relevant: ["dcf"], group: "plain"}
  - {query: "lock in the euro rate?", relevant: ["fx-hedge"], group: "terse"}
  - {query: "our net currency exposure", relevant: ["fx-hedge"], group: "terse"}
  - {query: "We earn dollars and pay staff in zloty. How badly would a 10% move hurt, and should we buy forwards?", relevant: ["fx-hedge"], group: "plain"}
  - {query: "Plan a hedge for the 80 million yen we owe in September.", relevant: ["fx-hedge"], group: "plain"}
  - {query: "Tie the HSBC account out to the books, then post the prepayment journals.", relevant: ["bank-rec", "close"], group: "several"}
  - {query: "Send reminders to late payers and show me our cash position for the next three months.", relevant: ["dunning", "runway"], group: "several"}
  - {query: "Run this month's salaries and check Li's taxi receipts are within policy.", relevant: ["payroll", "t-and-e"], group: "several"}
  - {query: "Do the quarter's VAT, and work out this year's write-down on the vehicles.", relevant: ["vat", "far"], group: "several"}
  - {query: "Explain why IT is over plan, and line up Thursday's vendor payments.", relevant: ["bva", "ap"], group: "several"}
  - {query: "which index fund for my pension", relevant: [], group: "none"}
  - {query: "update the cap table", relevant: [], group: "none"}
  - {query: "Apply for an innovation grant for the battery project.", relevant: [], group: "none"}
  - {query: "Write a job description for a management accountant.", relevant: [], group: "none"}
  - {query: "renew our D&O insurance", relevant: [], group: "none"}
  - {query: "We're choosing between NetSuite and Sage. Draw up selection criteria.", relevant: [], group: "none"}
  - {query: "file my personal tax return", relevant: [], group: "none"}
  - {query: "Register a subsidiary in Ireland.", relevant: [], group: "none"}
  - {query: "same for March", relevant: ["bank-rec"], history: ["Reconcile the February bank statement"], group: "followup"}
  - {query: "try 12 percent", relevant: ["dcf"], history: ["Chase the Miller invoice", "Now value Brightco with a 9% discount rate"], group: "followup"}
  - {query: "and engineering?", relevant: ["bva"], history: ["Explain the sales team's variance against budget", "Keep it to three bullets"], group: "followup"}
  - {query: "Our receptionist's leaving on the 20th, calculate her final pay", relevant: ["payroll"], forbidden: ["vat"], history: ["Prepare the VAT return", "Show me box 4"], group: "switch"}
  - {query: "Suggest a venue for the finance away day", relevant: [], forbidden: ["runway"], history: ["Update the 13-week forecast"], group: "switch"}
  - {query: "all balanced, thanks", relevant: [], history: ["Reconcile the savings account", "Look at the 42.10 difference"], group: "idle"}
conversations:
  - - {"The current account is £412.60 off from the books for September": bank-rec}
    - {"statement is barclays_sep.csv": bank-rec}
    - {"Those two are the same supplier payment. It was keyed twice.": bank-rec}
    - {"Agreed now. Next, accrue for the electricity we haven't been billed for": close}
    - {"about 2,300 a month": close}
    - {"yes, reverse on the 1st": close}
    - {"that's all, thanks": null}
  - - {"Who owes us money past 60 days? Send them a nudge": dunning}
    - {"skip the hospital trust, they've promised Friday": dunning}
    - {"firmer for anything over 10k": dunning}
    - {"If none of them pay, do we have enough cash to get to Christmas?": runway}
    - {"opening balance 186,000": runway}
    - {"Payroll goes out on the 28th, not the 25th": runway}
    - {"Also work out our corporation tax bill": null}
    - {"year ended 31 March": null}
  - - {"Get Thursday's supplier payments ready": ap}
    - {"everything due up to the 15th": ap}
    - {"hold INV-7741, the goods came damaged": ap}
    - {"Done. Now look at the sales team's receipts from the Berlin trip": t-and-e}
    - {"dinner was four people, two were clients": t-and-e}
    - {"so which ones do I reject?": t-and-e}
    - {"And the quarterly return to HMRC is due on the 7th, start on that": vat}
    - {"why is box 4 so high?": vat}
  - - {"Auditors sent their list, they want backup for 25 samples": pbc}
    - {"it's in requests_fy25.xlsx": pbc}
    - {"what's still missing?": pbc}
    - {"Oh, the forklift never got capitalised. Add it": far}
    - {"18,500, bought 3 June, five years straight line": far}
    - {"no residual": far}
    - {"you're a lifesaver": null}
  - - {"Explain why opex came in over plan in October for the board pack": bva}
    - {"only lines more than 5k out": bva}
    - {"Marketing is just timing. The trade show moved from November.": bva}
    - {"We also have $400k of purchases coming next spring. Should we lock in a rate?": fx-hedge}
    - {"what about covering half?": fx-hedge}
    - {"Different topic, what's the distributor we might buy actually worth?": dcf}
    - {"try 11% instead": dcf}
    - {"Draft a confidentiality agreement to send them": null}
