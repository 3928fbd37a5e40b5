(ns fork
  "Fork a conversation in the middle of a turn. Run: scripts/run clojure/examples/fork.clj"
  (:require
   [triloop.agent :as agent]
   [triloop.conversation :as conversation]
   [triloop.loop :as loop]))

(def assistant (agent/create {}))

(defn states
  "Every state from this one to the end of the turn. None of them is ever changed."
  [conversation]
  (cons conversation
        (when-not (:result conversation)
          (lazy-seq (states (loop/step assistant conversation))))))

(defn answer [conversation]
  (-> conversation states last :result :answer))

(def start (conversation/begin (:conversation assistant) "Do I need an umbrella in Paris?"))

;; After one step the model has asked for a tool, and nothing has run yet.
(def asking (second (states start)))

(println "As it was:  " (answer asking))
(println "What if:    " (answer (loop/act asking [{:text "A heat wave."}] false)))
(println "Once more:  " (answer asking))
