(ns triloop.tools.mcp.routing
  "The headers in which a modern request repeats parts of its body, for a gateway to route by."
  (:require
   [triloop.support.json :as json]
   [triloop.support.text :as text]
   [triloop.tools.mcp.rpc :refer [mcp]])
  (:import
   (java.util Base64)))

(defn- marked [{:keys [properties x-mcp-header]} value]
  (let [header (re-matches #"[A-Za-z0-9!#$%&'*+.^_`|~-]+" (json/as-string x-mcp-header))]
    (cond
      (map? value) (mapcat (fn [[k part]] (marked part (value k))) (json/as-object properties))
      (and header (some? value)) [[(str "mcp-param-" (text/lower header)) value]])))

(defn- spelled [value]
  (let [words (if (string? value) value (json/encode value))]
    (or (re-matches (re-pattern (:plain_header mcp)) words)
        (str "=?base64?" (.encodeToString (Base64/getEncoder) (text/to-utf-8 words)) "?="))))

(defn headers [method params schema]
  (-> (json/without-nils {"mcp-method" method "mcp-name" (:name params)})
      (into (marked schema (:arguments params)))
      (update-vals spelled)))
