(ns triloop.turn
  "What surrounds the loop in every turn: the file, a pause, the trace, and blanking secrets."
  (:require
   [triloop.conversation :as conversation]
   [triloop.loop :as loop]
   [triloop.pause :as pause]
   [triloop.stop :as stop]
   [triloop.storage.store :as store]
   [triloop.storage.trace :refer [wrap-trace]]
   [triloop.support.cancel :as cancel]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.json :as json]
   [triloop.support.secrets :as secrets]
   [triloop.support.text :as text :refer [say]]))

(defn- checked [question]
  (let [most (:question_bytes limits)]
    (cond
      (not (or (nil? question) (string? question))) (throw (stop/bad-input (say :input.arguments)))
      (text/blank? question) (throw (stop/bad-input (say :input.no_question)))
      (or (> (count question) most) (> (count (text/to-utf-8 question)) most))
      (throw (stop/bad-input (say :input.long_question {:limit most})))

      :else (text/well-formed question))))

(defn- recorded [conversation take-turn {:keys [trace emit blank]} save]
  (let [{:keys [turn news] :as after} (blank ((wrap-trace take-turn trace emit) conversation))]
    (if-let [{:keys [message]} (:stop (stop/attempt #(save (store/record turn news))))]
      (update after :result #(assoc (dissoc % :pending)
                                    :stop "error" :answer nil :error {:code "storage" :message message}))
      after)))

(defn- alone
  "No other thread or process takes a turn in the conversation's file meanwhile."
  [{:keys [file]} conversation cancelled? work]
  (binding [cancel/*cancelled?* (or cancelled? cancel/*cancelled?*)
            secrets/*held* (atom "")]
    (try
      (store/with-file conversation file work)
      (catch clojure.lang.ExceptionInfo error
        (let [stop (stop/failure-of error)]
          (if (= "cancelled" (:reason stop)) ; before the turn began
            (assoc conversation :result (conversation/result stop))
            (throw error)))))))

(defn- without-pause [{:keys [paused] :as conversation} save]
  (if-let [closed (some-> paused pause/abandoned)]
    (do (save (store/record closed {}))
        (-> conversation (dissoc :paused) (update :history conj closed)))
    conversation))

(defn ask [agent conversation question cancelled?]
  (let [question (checked question)]
    (alone agent conversation cancelled?
           (fn [conversation save]
             (-> conversation
                 (without-pause save)
                 (recorded #(loop/ask agent % question) agent save))))))

(defn resume [agent conversation decisions cancelled?]
  (let [decisions (update-keys decisions json/key-name)]
    (alone agent conversation cancelled?
           (fn [conversation save]
             (let [calls (pause/decided-calls (:paused conversation) decisions)
                   go-on (fn [conversation]
                           (save {:decisions decisions}) ; first, so that no crash runs a tool twice
                           (loop/go-on agent (pause/reopen conversation) [:open-calls calls]))]
               (recorded conversation go-on agent save))))))
