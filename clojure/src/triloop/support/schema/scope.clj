(ns triloop.support.schema.scope
  "Where a check stands: the schema that a `$ref` points into, and the work done so far."
  (:require
   [clojure.string :as str]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.json :as json])
  (:import
   (clojure.lang ExceptionInfo)
   (java.net URLDecoder)))

(defn- give-up []
  (throw (ex-info "too complex" {:reason ::too-complex})))

(defn bounded
  "Calls `f` with a new scope, and gives `otherwise` if the check is given up.
  Only a `$ref` or a `pattern` can make one run that long."
  [root f otherwise]
  (try
    (f {:root root :steps (volatile! (:check_steps limits)) :depth 0})
    (catch ExceptionInfo error
      (if (= ::too-complex (:reason (ex-data error))) otherwise (throw error)))
    (catch StackOverflowError _ otherwise)))

(defn spend! [{:keys [steps]} n]
  (when (neg? (vswap! steps - n))
    (give-up)))

(defn visit! [scope]
  (when (pos? (:depth scope))
    (spend! scope (:ref_steps limits))))

(defn- child [parent k]
  (if (sequential? parent)
    (get (zipmap (map str (range)) parent) k)
    (get (json/as-object parent) (keyword (-> k (str/replace "~1" "/") (str/replace "~0" "~"))))))

(defn target
  "What a reference such as `#/$defs/city` points at, or nil if that is not within `root`."
  [root reference]
  (when (some-> reference (str/starts-with? "#"))
    (let [decoded (str/replace reference #"(?:%\p{XDigit}{2})+" #(URLDecoder/decode ^String % "UTF-8"))
          [start & ks] (str/split decoded #"/" -1)]
      (when (= "#" start) (reduce child root ks)))))

(defn joined
  "The schemas that apply as well as this one, each with its scope."
  [{:keys [root depth] :as scope} schema]
  (let [parts (for [part (:allOf schema)] [part scope])
        referred (target root (:$ref schema))]
    (cond
      (nil? referred) parts
      (= depth (:ref_depth limits)) (give-up)
      :else (cons [referred (update scope :depth inc)] parts))))
