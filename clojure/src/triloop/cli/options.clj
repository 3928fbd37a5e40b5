(ns triloop.cli.options
  "The words of a command line, as a map."
  (:require
   [triloop.stop :as stop]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.text :refer [say]]))

(def ^:private switches
  {"--stream" :stream "--json" :json "--batch" :batch "--version" :version
   "-v" :verbose "--verbose" :verbose "-h" :help "--help" :help})

(def ^:private valued
  {"--config" :config "--concurrency" :concurrency
   "--conversation" :conversation "--trace" :trace "--user" :user "--role" :role})

(def ^:private deciding {"--approve" true "--deny" false})

(defn- misuse [detail]
  (stop/bad-input (say :input.usage {:detail detail})))

(defn- with-value [options flag value]
  (cond
    (valued flag) (assoc options (valued flag) value)
    (contains? (:decisions options) value) (throw (misuse (say :usage.decided_twice)))
    :else (assoc-in options [:decisions value] (deciding flag))))

(defn- read-words [words]
  (loop [[word & more] words
         options {:concurrency "8" :questions []}]
    (let [[_ flag value] (re-matches #"(?s)(--[a-z]+)=(.*)" (str word))
          takes-value? #(or (valued %) (contains? deciding %))]
      (cond
        (nil? word) options
        (= word "--") (update options :questions into more)
        (switches word) (recur more (assoc options (switches word) true))
        (takes-value? flag) (recur more (with-value options flag value))
        (and (takes-value? word) more) (recur (rest more) (with-value options word (first more)))
        (re-matches #"--?[A-Za-z]\S*" word) (throw (misuse (say :usage.option {:name word})))
        :else (recur more (update options :questions conj word))))))

(defn parse [words]
  (let [{[question & extra] :questions :keys [batch decisions] :as options} (read-words words)
        concurrency (or (parse-long (:concurrency options)) 0)
        limit (:concurrency limits)]
    (cond
      extra (throw (misuse (say :usage.question)))
      (and question batch) (throw (misuse (say :usage.batch)))
      (and decisions (or question batch)) (throw (misuse (say :usage.decisions)))
      (not (<= 1 concurrency limit)) (throw (misuse (say :usage.concurrency {:limit limit})))
      :else (assoc options
                   :question question
                   :concurrency concurrency
                   :chat? (not (or question batch decisions))))))
