(ns triloop.storage.store
  "A conversation's file: read before each turn, and one line longer after it."
  (:require
   [triloop.stop :as stop]
   [triloop.storage.journal :as journal]
   [triloop.storage.lock :as lock]
   [triloop.support.history :as history]))

(defn- turn? [{:keys [messages]}]
  (and (= ["user" "assistant"] (map :role [(first messages) (peek messages)]))
       (nil? (history/first-fault messages))))

(defn- restore [conversation records]
  (assoc conversation
         :history (mapv :messages records)
         :notes (into {} (map :notes) records)
         :news {}))

(defn- save [{:keys [turn news] :as conversation} append]
  (let [{:keys [stop]} (stop/attempt #(append {:messages turn :notes news}))
        unsaved {:stop "error" :answer nil :error {:code "storage" :message (:message stop)}}]
    (cond-> conversation stop (update :result merge unsaved))))

(defn wrap-store
  "Throws bad input, before the turn, if the file is damaged, in use or unwritable."
  [take-turn path]
  (fn [conversation]
    (lock/with-lock path
      #(let [stored (journal/read-journal path "conversation" turn?)]
         (journal/appending stored
           (fn [append]
             (-> conversation (restore (:records stored)) take-turn (save append))))))))
