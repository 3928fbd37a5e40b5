(ns agent
  "An agent of your own. It needs only clj-http and cheshire.
  Run: clojure -M agent.clj \"Your question\"")

(let [question (last *command-line-args*)]
  (println "I cannot answer this yet:" question))
