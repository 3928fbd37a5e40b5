(ns triloop.loop
  "The loop: ask the model, run the tools that it calls, and go round again."
  (:require
   [triloop.conversation :as conversation]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.text :refer [say]]
   [triloop.support.workers :as workers]))

(defn think
  "The conversation after the model's reply, which brings it back with its new memory."
  [{:keys [conversation message calls finish usage stop]}]
  (let [conversation (conversation/spend conversation usage)
        answer (when (= finish "answer") (:content message))]
    (if stop
      (assoc conversation :stop stop)
      (cond-> (update conversation :steps inc)
        message (update :turn conj message)
        (seq calls) (assoc :calls calls)
        (empty? calls) (assoc :stop {:reason finish :answer answer})))))

(defn act
  "The conversation after its calls have had these outcomes."
  [{:keys [calls] :as conversation} outcomes last-step?]
  (let [answers (map (fn [call outcome]
                       {:role "tool" :tool_call_id (:id call) :content (:text outcome)})
                     calls outcomes)
        failed-steps (if (every? :failed? outcomes) (inc (:failed-steps conversation)) 0)
        stop (or (some :stop outcomes)
                 (when last-step?
                   {:reason "max_steps"})
                 (when (= failed-steps (:failed_steps limits))
                   {:reason "handoff" :answer (say :stop.handoff)}))]
    (-> conversation
        (update :turn into answers)
        (assoc :calls nil :failed-steps failed-steps :stop stop))))

(defn step
  "Performs the one effect that the conversation waits for, and gives the next conversation."
  [{:keys [complete run max-steps]} {:keys [stop calls steps] :as conversation}]
  (let [last-step? (= steps max-steps)]
    (cond
      stop (conversation/end conversation)
      calls (act conversation (workers/each #(run % last-step?) calls) last-step?)
      :else (think (complete conversation)))))

(defn ask
  "Steps from a question to the conversation that holds its `:result`."
  [{:keys [emit] :as seams} conversation question]
  (loop [conversation (conversation/begin conversation question)
         told 0]
    (doseq [message (subvec (:turn conversation) told)]
      (emit {:event "message" :message message}))
    (if (:result conversation)
      conversation
      (recur (step seams conversation) (count (:turn conversation))))))
