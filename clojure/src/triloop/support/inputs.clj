(ns triloop.support.inputs
  "JSON that a person wrote, as an editor saved it."
  (:require
   [clojure.java.io :as io]
   [clojure.string :as str]
   [triloop.stop :as stop]
   [triloop.support.json :as json]
   [triloop.support.text :as text :refer [say]])
  (:import
   (java.io IOException)
   (java.nio ByteBuffer)
   (java.nio.charset CharacterCodingException StandardCharsets)
   (java.nio.file Files)))

(defn without-bom [text]
  (str/replace-first text #"^\uFEFF" ""))

(defn parse-object [content source]
  (or (try
        (-> (.decode (.newDecoder StandardCharsets/UTF_8) (ByteBuffer/wrap content))
            str without-bom json/decode json/as-object)
        (catch CharacterCodingException _
          (throw (stop/bad-input (say :input.encoding {:source source}))))
        (catch clojure.lang.ExceptionInfo error
          (throw (stop/bad-input (say :input.json {:source source :detail (ex-message error)})))))
      (throw (stop/bad-input (say :input.not_object {:source source})))))

(defn read-bytes ^bytes [path]
  (try
    (Files/readAllBytes (.toPath (io/file path)))
    (catch IOException _
      (throw (stop/bad-input (say :input.unreadable {:source path}))))))

(defn read-object [path]
  (parse-object (read-bytes path) path))

(defn blank-line? [line]
  (every? (set (text/to-utf-8 " \t\r\n\uFEFF")) line))

(defn byte-lines
  "The lines of a stream, not yet decoded. Latin-1 has one character for each byte."
  [in]
  (map #(.getBytes ^String % StandardCharsets/ISO_8859_1)
       (line-seq (io/reader in :encoding "ISO-8859-1"))))
