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

(defn- misuse [detail]
  (stop/bad-input (say :input.usage {:detail detail})))

(defn- read-words [words]
  (loop [[word & more] words
         options {:concurrency "8" :questions []}]
    (let [[_ flag value] (re-matches #"(?s)(--[a-z]+)=(.*)" (str word))]
      (cond
        (nil? word) options
        (= word "--") (update options :questions into more)
        (switches word) (recur more (assoc options (switches word) true))
        (valued flag) (recur more (assoc options (valued flag) value))
        (and (valued word) more) (recur (rest more) (assoc options (valued word) (first more)))
        (re-matches #"--?[A-Za-z]\S*" word) (throw (misuse (say :usage.option {:name word})))
        :else (recur more (update options :questions conj word))))))

(defn parse [words]
  (let [{[question & extra] :questions :as options} (read-words words)
        concurrency (or (parse-long (:concurrency options)) 0)
        limit (:concurrency limits)]
    (cond
      extra (throw (misuse (say :usage.question)))
      (and question (:batch options)) (throw (misuse (say :usage.batch)))
      (<= 1 concurrency limit) (assoc options :question question :concurrency concurrency)
      :else (throw (misuse (say :usage.concurrency {:limit limit}))))))
