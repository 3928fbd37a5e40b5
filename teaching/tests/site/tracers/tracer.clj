(ns tracer
  "Asks a question, and prints the line of each call in some files as it is made, and each event.

  Usage: scripts/run tracer.clj QUESTION FILE..."
  (:require
   [clojure.java.io :as io]
   [triloop.agent :as agent])
  (:import
   (clojure.lang LineNumberingPushbackReader)))

(defn spy [place function]
  (fn [& arguments]
    (println place)
    (apply function arguments)))

(defn- function? [head]
  (or (keyword? head)
      (and (symbol? head)
           (not (special-symbol? head))
           (not (re-find #"^\.|\.$|^[A-Z].*/" (str head)))
           (not (:macro (meta (resolve head)))))))

(defn- traced
  "Only a call's function is wrapped, so the call still fits in a threading macro."
  [file form]
  (let [inner (partial traced file)
        line (:line (meta form))]
    (cond
      (and (seq? form) line (function? (first form)))
      (cons `(spy ~(str file ":" line) ~(first form)) (map inner (rest form)))

      (seq? form) (apply list (map inner form))
      (coll? form) (into (or (empty form) []) (map inner) form)
      :else form)))

(defn- load-traced [file]
  (with-open [source (LineNumberingPushbackReader. (io/reader file))]
    (binding [*ns* *ns*]
      (eval (read source))
      (doseq [form (take-while some? (repeatedly #(read source false nil)))]
        (eval (traced file form))))))

(let [[question & files] *command-line-args*]
  (run! load-traced files)
  ;; The compiled callers are linked to the old functions.
  (load-file "clojure/src/triloop/turn.clj")
  (load-file "clojure/src/triloop/agent.clj")
  (agent/ask (agent/create {} {:emit #(println (:event %))}) question))
