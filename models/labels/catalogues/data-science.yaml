# Model-labelled training catalogue.
skills:
  "eda": "Profile a new dataset with summary statistics, distributions and missing values. Use when someone has just received data and wants to know what is in it."
  "wrangle": "Clean, join and reshape tables with pandas or Polars. Use when data has duplicates, inconsistent formats or the wrong layout."
  "ab-readout": "Analyse randomised experiments and size new ones. Covers power, confidence intervals and sample ratio checks. Not intended for observational data."
  "tabular-models": "Train and tune classifiers and regressors on tabular data. Use for scikit-learn and gradient boosting work, including cross-validation. For time series, use horizon instead."
  "horizon": "Forecast time series with seasonality and holidays. Use when the question is what a metric will do in future."
  "plots": "Make publication-quality charts in matplotlib, seaborn or Plotly. Use when results need to be shown visually."
  "dbt-helper": "Build and test dbt models in the warehouse. Use for staging layers, incremental loads and snapshots."
  "glassbox": "Explain model predictions with SHAP and partial dependence. Use when stakeholders ask why a score was given."
cases:
  - {query: "first look at this parquet", relevant: ["eda"], group: "terse"}
  - {query: "show distributions and missing values", relevant: ["eda"], group: "terse"}
  - {query: "Ops dumped 80 columns on me with no explanation. Give me a feel for what's there and anything odd.", relevant: ["eda"], group: "plain"}
  - {query: "Profile the claims dataset before I start on it: ranges, cardinality, how much is blank.", relevant: ["eda"], group: "plain"}
  - {query: "pivot wide to long", relevant: ["wrangle"], group: "terse"}
  - {query: "dedupe this pandas frame", relevant: ["wrangle"], group: "terse"}
  - {query: "The country column has USA, U.S. and United States all mixed up. Make them one thing.", relevant: ["wrangle"], group: "plain"}
  - {query: "Join visits to patients on id. The dates come in three formats, so fix those too.", relevant: ["wrangle"], group: "plain"}
  - {query: "did variant B win?", relevant: ["ab-readout"], group: "terse"}
  - {query: "power calculation for the pricing experiment", relevant: ["ab-readout"], group: "terse"}
  - {query: "Control converted 412 of 9,800 and treatment 470 of 9,750. Is that real or noise?", relevant: ["ab-readout"], group: "plain"}
  - {query: "How long must the experiment run to detect a 2% lift with 5,000 visitors a day?", relevant: ["ab-readout"], group: "plain"}
  - {query: "We never ran an experiment. Estimate the loyalty scheme's effect from observational data with propensity matching.", relevant: [], forbidden: ["ab-readout"], group: "excluded"}
  - {query: "XGBoost is overfitting", relevant: ["tabular-models"], group: "terse"}
  - {query: "tune the churn classifier", relevant: ["tabular-models"], group: "terse"}
  - {query: "I have 50,000 labelled loans and want to predict who defaults. Only 3% do.", relevant: ["tabular-models"], group: "plain"}
  - {query: "Compare a random forest and ridge on the house prices with five-fold cross-validation.", relevant: ["tabular-models"], group: "plain"}
  - {query: "Train something on this weekly time series to project the next twelve weeks.", relevant: ["horizon"], forbidden: ["tabular-models"], group: "excluded"}
  - {query: "ARIMA or Prophet here?", relevant: ["horizon"], group: "terse"}
  - {query: "forecast next quarter's demand", relevant: ["horizon"], group: "terse"}
  - {query: "Given three years of daily call volumes, how many should we expect each day in December?", relevant: ["horizon"], group: "plain"}
  - {query: "Our forecast always misses the Easter peak. Add the moving holidays and backtest it.", relevant: ["horizon"], group: "plain"}
  - {query: "heatmap with a colourblind palette", relevant: ["plots"], group: "terse"}
  - {query: "matplotlib legend covers the lines", relevant: ["plots"], group: "terse"}
  - {query: "Draw revenue by region as small multiples with a shared y axis.", relevant: ["plots"], group: "plain"}
  - {query: "I need an interactive Plotly chart of price against mileage with hover labels.", relevant: ["plots"], group: "plain"}
  - {query: "ref() can't find stg_orders", relevant: ["dbt-helper"], group: "terse"}
  - {query: "make this dbt model incremental", relevant: ["dbt-helper"], group: "terse"}
  - {query: "Add a fct_subscriptions mart in Snowflake with unique and not_null checks in schema.yml.", relevant: ["dbt-helper"], group: "plain"}
  - {query: "We need a snapshot of the accounts source so plan changes are kept over time.", relevant: ["dbt-helper"], group: "plain"}
  - {query: "which features matter most?", relevant: ["glassbox"], group: "terse"}
  - {query: "SHAP values for row 19", relevant: ["glassbox"], group: "terse"}
  - {query: "Compliance wants to know what drove the algorithm to reject applicant 2231.", relevant: ["glassbox"], group: "plain"}
  - {query: "Show the partial dependence on tenure so I can explain it to the retention team.", relevant: ["glassbox"], group: "plain"}
  - {query: "Strip the repeated rows out of the survey file, then draw a bar chart of answers by age.", relevant: ["wrangle", "plots"], group: "several"}
  - {query: "Tell me if the banner test was significant, and project signups through June.", relevant: ["ab-readout", "horizon"], group: "several"}
  - {query: "Fit LightGBM on the fraud table and show me why it flags the top ten.", relevant: ["tabular-models", "glassbox"], group: "several"}
  - {query: "Summarise what's in this vendor CSV. Separately, my dbt snapshot is failing.", relevant: ["eda", "dbt-helper"], group: "several"}
  - {query: "Predict next month's electricity load, and also merge these two customer spreadsheets on email.", relevant: ["horizon", "wrangle"], group: "several"}
  - {query: "scrape listings from this property site", relevant: [], group: "none"}
  - {query: "CUDA driver mismatch on my workstation", relevant: [], group: "none"}
  - {query: "Fine-tune Whisper on our call recordings.", relevant: [], group: "none"}
  - {query: "Put the model behind a Kubernetes service with autoscaling.", relevant: [], group: "none"}
  - {query: "write interview questions for a junior analyst", relevant: [], group: "none"}
  - {query: "The Airflow scheduler stopped picking up DAGs overnight.", relevant: [], group: "none"}
  - {query: "draw bounding boxes on these images", relevant: [], group: "none"}
  - {query: "Draft a data sharing agreement with the hospital.", relevant: [], group: "none"}
  - {query: "same for the Bristol depot", relevant: ["horizon"], history: ["Forecast parcel volume at Leeds for eight weeks"], group: "followup"}
  - {query: "bigger, and log scale", relevant: ["plots"], history: ["Remove duplicates from the trips table", "Now chart fare against distance"], group: "followup"}
  - {query: "what about just mobile?", relevant: ["ab-readout"], history: ["Analyse the onboarding experiment", "Give me the interval too"], group: "followup"}
  - {query: "Add a staging model for the Zendesk source", relevant: ["dbt-helper"], forbidden: ["plots"], history: ["Make a violin plot of latency", "Use our brand colours"], group: "switch"}
  - {query: "Book a room for Thursday's team meeting", relevant: [], forbidden: ["tabular-models"], history: ["Tune the CatBoost model"], group: "switch"}
  - {query: "great, that's what I needed", relevant: [], history: ["Profile this dataset", "Which columns are mostly empty?"], group: "idle"}
conversations:
  - - {"Just got claims_2024.parquet from the vendor, no idea what's in it": eda}
    - {"which columns are mostly empty?": eda}
    - {"Is that spike at 999 real?": eda}
    - {"OK, turn those into nulls and merge on the policy table": wrangle}
    - {"policy_id": wrangle}
    - {"ValueError: You are trying to merge on object and int64 columns": wrangle}
    - {"perfect, ta": null}
  - - {"I want to predict which subscribers cancel, using LightGBM": tabular-models}
    - {"target is churned_30d, about 4% positive": tabular-models}
    - {"0.99 AUC seems too good. Could something be leaking?": tabular-models}
    - {"drop it and rerun": tabular-models}
    - {"Better. Sales want to know why account 5521 scored so high": glassbox}
    - {"top five reasons only": glassbox}
    - {"Now wrap it in a Docker image and deploy it behind an API": null}
    - {"Cloud Run": null}
  - - {"Did the new pricing page win? The test ended yesterday": ab-readout}
    - {"control 1,204 of 40,110, variant 1,311 of 39,870": ab-readout}
    - {"So would another week have helped?": ab-readout}
    - {"Give me a figure of the lift with error bars for the review": plots}
    - {"bigger labels, no gridlines": plots}
    - {"svg": plots}
    - {"nice one": null}
  - - {"How many orders should we expect per day through January?": horizon}
    - {"three years of history in orders_daily.csv": horizon}
    - {"We're closed on the 25th. Black Friday was also a week later last year.": horizon}
    - {"why's the band so wide?": horizon}
    - {"Fine. I also need the daily orders model to stop doing a full rebuild every night": dbt-helper}
    - {"updated_at, rows can land three days late": dbt-helper}
    - {"Got 14 results, configured to fail if != 0": dbt-helper}
  - - {"This survey export has one column per month and I need it long": wrangle}
    - {"polars": wrangle}
    - {"some dates are day first, sorry": wrangle}
    - {"Now give me a quick feel for how the scores are distributed": eda}
    - {"per region too": eda}
    - {"Turn that into violin plots for the paper": plots}
    - {"Could you scrape competitor reviews from their website as well?": null}
