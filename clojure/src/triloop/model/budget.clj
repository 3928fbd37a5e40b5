(ns triloop.model.budget
  "A cap on the tokens of one turn. It is checked before each step.")

(defn wrap-budget [complete {:keys [run_tokens]}]
  (fn [conversation]
    (if (and run_tokens (>= (reduce + (vals (:usage conversation))) run_tokens))
      {:conversation conversation :stop {:reason "budget"}}
      (complete conversation))))
