(ns triloop.support.text
  "The project's own wording, and ways to shorten other people's.

  A Java string counts UTF-16 units, and the other agents count code points. So does this one."
  (:require
   [clojure.string :as str]
   [triloop.support.fixtures :as fixtures :refer [limits]])
  (:import
   (java.nio.charset StandardCharsets)
   (java.security MessageDigest)
   (java.util Arrays Locale)
   (org.apache.commons.codec.binary Hex)))

(def ^:private texts (fixtures/read-json "texts"))

(defn say
  ([k] (texts k))
  ([k values] (str/replace (texts k) #"\{(\w+)\}" #(str (values (keyword (second %)))))))

(defn blank? [text]
  (not (re-find #"[^ \t\r\n]" (or text ""))))

(defn trim [text]
  (str/replace text #"\A[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]++\z" ""))

(defn lower
  "The same under any locale: in Turkish, the lower case of I is not i."
  [^String text]
  (.toLowerCase text Locale/ROOT))

(defn length [^String text]
  (.codePointCount text 0 (count text)))

(defn by-code-point [^String a ^String b]
  (Arrays/compare (.toArray (.codePoints a)) (.toArray (.codePoints b))))

(defn cut
  "Shortens to at most `limit` code points, the mark of the cut included."
  [^String text limit]
  (let [mark (say :tool.cut)]
    (if (<= (length text) limit)
      text
      (str (subs text 0 (.offsetByCodePoints text 0 (- limit (length mark)))) mark))))

(defn excerpt
  "One short line, to quote in an error."
  [text]
  (-> text (str/replace #"[ \t\r\n]+" " ") trim (cut (:excerpt_chars limits))))

(defn well-formed
  "Replaces lone surrogates, which UTF-8 cannot carry."
  [text]
  (str/replace text #"\p{Cs}" "\uFFFD"))

(defn to-utf-8 ^bytes [^String text]
  (.getBytes text StandardCharsets/UTF_8))

(defn from-utf-8 ^String [^bytes content]
  (String. content StandardCharsets/UTF_8))

(defn digest
  "SHA-256, in hexadecimal digits."
  [text]
  (let [content (.digest (MessageDigest/getInstance "SHA-256") (to-utf-8 text))]
    (String. (Hex/encodeHex content))))
