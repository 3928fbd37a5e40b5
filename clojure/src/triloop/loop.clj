(ns triloop.loop
  "The loop: ask the model, run the tools that it calls, and go round again."
  (:require
   [triloop.conversation :as conversation]
   [triloop.seams :refer [perform]]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.text :refer [say]]))

(defn think
  "The conversation after the model's reply, which brings it back with its new memory."
  [{:keys [conversation message calls correction finish usage stop]}]
  (let [conversation (conversation/spend conversation usage)
        answer (when (= finish "answer") (:content message))
        goes-on? (or correction (seq calls))]
    (if stop
      (assoc conversation :stop stop)
      (cond-> (update conversation :steps inc)
        message (update :turn conj message)
        correction (update :turn conj {:role "user" :content correction})
        goes-on? (assoc :calls (vec calls))
        (not goes-on?) (assoc :stop {:reason finish :answer answer})))))

(defn act
  "The conversation after its calls have had these outcomes."
  [{:keys [calls] :as conversation} outcomes last-step?]
  (let [answer (fn [call outcome] {:role "tool" :tool_call_id (:id call) :content (:text outcome)})
        all-failed? (and (seq outcomes) (every? :failed? outcomes))
        failed-steps (if all-failed? (inc (:failed-steps conversation)) 0)
        stop (or (some :stop outcomes)
                 (when last-step? {:reason "max_steps"})
                 (when (= failed-steps (:failed_steps limits))
                   {:reason "handoff" :answer (say :stop.handoff)}))]
    (-> conversation
        (update :turn into (map answer calls outcomes))
        (assoc :calls nil :failed-steps failed-steps :stop stop))))

(defn- react
  "The conversation after an event."
  [conversation [kind value] max-steps]
  (case kind
    :question (conversation/begin conversation value)
    :open-calls (assoc conversation :calls value)
    :reply (think value)
    :outcomes (act conversation value (<= max-steps (:steps conversation)))))

(defn- awaited [{:keys [calls steps] :as conversation} max-steps]
  (if calls [:run calls (<= max-steps steps)] [:complete conversation]))

(defn advance
  "The pure core: from a conversation and an event to the next conversation and its effects."
  [before [kind :as event] max-steps]
  (let [{:keys [stop] :as reacted} (react before event max-steps)
        after (cond-> reacted stop conversation/end)
        told (if (#{:question :open-calls} kind) 0 (count (:turn before)))
        news (for [message (drop told (:turn after))] [:emit message])]
    [after (if stop news (concat news [(awaited after max-steps)]))]))

(defn go-on
  "Advances and performs in turn, from an event to the conversation that holds its `:result`."
  [{:keys [max-steps] :as seams} conversation event]
  (let [[conversation effects] (advance conversation event max-steps)]
    (if-let [event (some #(perform seams %) effects)]
      (recur seams conversation event)
      conversation)))

(defn ask [seams conversation question]
  (go-on seams conversation [:question question]))

(defn step
  "For going through a turn by hand: the conversation after the one thing that it waits for."
  [{:keys [max-steps] :as seams} conversation]
  (if (:stop conversation)
    (conversation/end conversation)
    (react conversation (perform seams (awaited conversation max-steps)) max-steps)))
