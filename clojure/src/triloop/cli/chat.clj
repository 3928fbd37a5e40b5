(ns triloop.cli.chat
  "The questions of a chat: from a person at a terminal, or one from each line of the input."
  (:require
   [clojure.string :as str]
   [triloop.cli.signals :as signals]
   [triloop.cli.terminal :as terminal]
   [triloop.support.cancel :as cancel]
   [triloop.support.inputs :as inputs]
   [triloop.support.text :as text]))

(defn- from-person [{:keys [cancel ending?] :as signals} history]
  (lazy-seq
    (when-not (signals/renew signals)
      (if-let [question (terminal/read-question history)]
        (cons question (from-person signals (cond->> history (seq question) (cons question))))
        (when (and @cancel (not @ending?)) ; Ctrl-C drops what has been typed
          (from-person signals history))))))

(defn- from-lines [signals lines]
  (lazy-seq
    (signals/renew signals)
    (when-let [line (cancel/unless-cancelled #(first lines) nil)]
      (cons (-> line text/from-utf-8 inputs/without-bom (str/replace #"(?<!\r)\r++\z" ""))
            (from-lines signals (rest lines))))))

(defn questions
  "Each is read when it is wanted. They end with the input, or on a signal between two turns."
  [signals]
  (remove text/blank? (if (terminal/present?)
                        (from-person signals ())
                        (from-lines signals (inputs/standard-lines)))))
