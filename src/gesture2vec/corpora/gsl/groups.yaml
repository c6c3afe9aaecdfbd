# Words that share one sign, as `CLASS: [WORD, ...]` under the reason for it.
#
# The table is model-labelled: it was made from the kinds of merge that the thesis describes, from
# the Greek words themselves, and from where GSL's official labels differ from those first typed.
# Nobody has checked it against the videos.
#
# Case, accents, Latin look-alikes, blanks and annotations are removed before a word is looked up,
# so they need no entry. A word that is not listed is a class of its own, which keeps a reduced
# form such as ΑΚΟΥΩ_ΜΕΙΩΝΩ apart from ΑΚΟΥΩ.
#
# A stray form follows the official labels. Two words that every signer performs are merged only
# where the thesis names that pair, since it keeps more classes than the official labels do. The
# other pairs that those labels merge are here as comments.

typing error:
  ΑΡΙΘΜΟΣ: [ΑΡΙΘΜΟ]
  ΑΥΤΗ_ΔΙΝΩ_ΕΣΕΝΑ: [ΑΥΤΗ_ΔΙΕΣΕΝΑΝΩ]
  ΓΙΑΤΡΟΣ: [ΓΙΑΤΡΟ]
  ΔΙΚΟ_ΣΟΥ: [ΔΚΟΣ_ΣΟΥ]
  ΕΓΩ_ΔΙΝΩ_ΕΣΕΝΑ: [ΕΓΩ_ΔΙΝΩ_ΕΜΕΝΑ]
  ΕΝΗΜΕΡΩΝΩ_ΕΣΕΝΑ: [ΕΝΕΗΜΕΡΩΝΩ_ΕΣΕΝΑ, ΕΝΗΜΕΡΦΩΝΩ_ΕΣΕΝΑ]
  ΕΤΟΙΜΟ: [ΕΤΟΙΜ]
  ΕΥΧΑΡΙΣΤΩ: [EYXARISTV] # typed on a Latin keyboard
  ΘΕΛΩ: [ΘΕΛΩΩ]
  ΜΠΛΟΥΖΑ: [ΜΠΟΥΖΑ]
  ΠΑΘΑΙΝΩ: [ΠΑΘΑΙΝΨ]
  ΤΕΤΑΡΤΟΝ: [ΤΕΤΑΡΤΟΣΝ]
  ΧΑΡΤΙ: [ΧΑΡΤ]

noun and verb:
  ΑΠΟΔΕΧΟΜΑΙ: [ΑΠΟΔΟΧΗ] # accept
  # ΒΟΗΘΩ: [ΒΟΗΘΕΙΑ] # help
  ΔΟΥΛΕΥΩ: [ΔΟΥΛΕΙΑ] # work
  ΕΚΤΥΠΩΝΩ: [ΕΚΤΥΠΩΣΗ] # print
  # ΕΛΕΓΧΩ: [ΕΛΕΓΧΟΣ] # check
  # ΕΞΥΠΗΡΕΤΩ: [ΕΞΥΠΗΡΕΤΗΣΗ] # serve
  # ΖΑΛΙΖΟΜΑΙ: [ΖΑΛΑΔΑ] # feel dizzy
  # ΜΕΤΑΦΕΡΩ: [ΜΕΤΑΦΟΡΑ] # transfer
  # ΠΟΝΑΩ: [ΠΟΝΟΣ] # hurt
  ΣΥΜΜΕΤΕΧΩ: [ΣΥΜΜΕΤΟΧΗ] # take part

euphony:
  ΕΒΔΟΜΑΔΕΣ: [ΒΔΟΜΑΔΕΣ] # weeks
  # ΗΜΕΡΑ: [ΜΕΡΑ] # day
  ΗΜΕΡΕΣ: [ΜΕΡΕΣ] # days
  ΚΑΙΝΟΥΡΙΟ: [ΚΑΙΝΟΥΡΓΙΟ] # new

gender:
  ΔΙΚΟ_ΣΟΥ: [ΔΙΚΟΣ_ΣΟΥ, ΔΙΚΗ_ΣΟΥ] # yours
  # ΕΤΟΙΜΟ: [ΕΤΟΙΜΟΣ] # ready
  ΚΑΛΟ: [ΚΑΛΟΣ, ΚΑΛΗ] # good

case and person:
  ΑΥΤΗ_ΔΙΝΩ_ΕΣΕΝΑ: [ΑΥΤΗ_ΔΙΝΕΙ_ΕΣΕΝΑ] # she gives you
  ΕΡΧΟΜΑΙ_ΣΕ_ΜΕΝΑ: [ΕΡΧΕΤΑΙ_ΣΕ_ΜΕΝΑ] # come to me
  ΚΩΦΟΣ: [ΚΩΦΩΝ] # deaf
  ΝΟΕΜΒΡΙΟΣ: [ΝΟΕΜΒΡΙΟΥ] # November
  ΡΩΤΑΕΙ_ΕΜΕΝΑ: [ΡΩΤΑΩ_ΕΜΕΝΑ] # asks me

skipped words:
  ΑΚΟΥΩ: [ΑΚΟΥ] # listen
  ΕΝΗΜΕΡΩΝΩ_ΕΣΕΝΑ: [ΕΝΗΜΕΡΩΝΩ] # inform (you)
  ΣΤΕΛΝΩ_ΜΗΝΥΜΑ_ΕΣΕΝΑ: [ΣΤΕΛΝΩ_ΜΗΝΥΜΑ] # send (you) a message

word order:
  # ΜΕΡΕΣ_ΤΡΕΙΣ: [ΤΡΕΙΣ_ΜΕΡΕΣ] # three days
  ΠΑΡΕΛΘΟΝ_ΠΡΟΣΦΑΤΟ: [ΠΡΟΣΦΑΤΟ_ΠΑΡΕΛΘΟΝ] # recently
  ΣΤΕΛΝΩ_ΜΗΝΥΜΑ_ΕΣΕΝΑ: [ΣΤΕΛΝΩ_ΕΣΕΝΑ_ΜΗΝΥΜΑ]

same sign:
  1: [ΕΝΑ] # one
  ΑΙΤΗΣΗ: [ΑΔΕΙΑ] # application, permission

# Two signs in one clip. The official labels leave these out too.
dropped: [ΣΑΒΒΑΤΟ+ΚΥΡΙΑΚΗ, ΦΑΡΜΑΚΟ+ΧΑΠΙ]
