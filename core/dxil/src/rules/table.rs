//! irlens's codes for DXIL, and the rules of DXC's validator that each stands for.

use irlens_llvm::diagnostic::{Finding, Findings, Rule, rules};

/// A whole shader, from its kind, its globals, its body and the last operands of its entry.
macro_rules! shader {
    ($kind:literal, $globals:literal, $body:literal, $entry:literal) => {
        concat!(
            "target triple = \"dxil-ms-dx\"\n",
            $globals,
            "define void @main() {\n",
            $body,
            "  ret void\n}\n!dx.version = !{!0}\n!dx.shaderModel = !{!1}\n!dx.entryPoints = !{!2}\n!0 = !{i32 1, i32 0}\n!1 = !{!\"",
            $kind,
            "\", i32 6, i32 0}\n!2 = !{void ()* @main, !\"main\", ",
            $entry,
            "}"
        )
    };
}

rules! {
    "DXIL";
    /// The container's header, the table of its parts or one of those parts is damaged or cut short.
    Error CONTAINER "dxil-container" => "";
    /// The container's digest, or the hash of its shader, is not that of its contents. The file changed after it was
    /// compiled, and Direct3D refuses a container whose digest is wrong.
    Error DIGEST "dxil-digest" => "";
    /// The container has no digest. Direct3D loads it only in developer mode or, given a bypass value, with a recent
    /// runtime. DXC's validator signs a container once it has passed.
    Note UNSIGNED "dxil-unsigned" => "";
    /// The container holds no DXIL, so there are only its parts to show. Shader Model 5 and earlier use a token
    /// format of their own, and a root signature can have a container to itself.
    Note NO_PROGRAM "dxil-no-program" => "";
    /// A part that summarises the shader for the runtime is missing, out of place, or does not agree with the shader.
    /// The runtime believes the part, so DXC's validator refuses the container.
    Error STALE_PART "dxil-stale-part" => "";
    /// DXIL's rules were not applied, because the module is not meant for the validator yet: it is DXC's high-level
    /// form, a library to be linked offline, or compiled without validation.
    Note UNCHECKED "dxil-unchecked" => shader!("vs", "", "", "null, null, null}\n!dx.valver = !{!3}\n!3 = !{i32 0, i32 0");
    /// Some of DXIL's rules were not applied to this module, so DXC's validator may refuse it although irlens does not.
    Note PARTIAL "dxil-partial" => shader!("vs", "", "", "null, null, null}\n!dx.subobjects = !{!3}\n!3 = !{");
    /// A tag is unknown to irlens, in a module for a newer validator that may know it.
    Warning NEWER_TAG "dxil-newer-tag"
        => shader!("vs", "", "", "null, null, !{i32 99, i32 0}}\n!dx.valver = !{!3}\n!3 = !{i32 1, i32 10");
    /// This looks like a mistake, although DXC's validator lets it pass. A driver may not.
    Warning SUSPECT "dxil-suspect" => shader!(
        "vs", "", "", "!{!{!{i32 0, !\"A\", i8 5, i8 1, !{i32 0}, i8 0, i32 1, i8 1, i32 0, i8 0, null}}, null, null}, null, null"
    );
    /// DXIL's metadata has a fixed shape: each tuple has a set number of operands of set kinds, and only known
    /// names and tags may be used.
    Error METADATA "dxil-metadata" => shader!("vs", "", "", "null, null");
    /// The triple is `dxil-ms-dx`, the shader model and the versions exist, and shader model 6.N goes with DXIL 1.N.
    Error VERSION "dxil-version" => shader!("ms", "", "", "null, null, null");
    /// An entry point has a function with a body, which returns nothing and has the parameters of its stage.
    Error ENTRY "dxil-entry" => shader!("vs", "", "", "null, null, null}\n!dx.entryPoints = !{!2");
    /// A group has at most 1,024 threads, and at most 64 along z. For mesh and amplification shaders, it has 128.
    Error THREADS "dxil-threads" => shader!("cs", "", "", "null, null, !{i32 4, !{i32 2048, i32 1, i32 1}}");
    /// A wave size is a power of two from 4 to 128, for a compute shader or a node. Shader models 6.6 and 6.7 give one
    /// size under tag 11, and later ones a range under tag 23.
    Error WAVE_SIZE "dxil-wave-size" => shader!("vs", "", "", "null, null, !{i32 11, !{i32 32}}");
    /// The state of a geometry, hull, domain, mesh, amplification or node shader is past a limit of that stage, or
    /// does not fit together.
    Error STAGE_STATE "dxil-stage-state"
        => shader!("gs", "", "", "null, null, !{i32 1, !{i32 3, i32 3, i32 1, i32 5, i32 33}}");
    /// Groupshared memory belongs to stages that run in groups, and is at most 32 KiB, or 28 KiB in a mesh shader.
    Error GROUPSHARED "dxil-groupshared" => shader!(
        "vs", "@shared = addrspace(3) global i32 undef\n", "  store i32 0, i32 addrspace(3)* @shared\n", "null, null, null"
    );
    /// The shader flags tell the runtime what the code needs, and must be exactly those that it does.
    Error FLAGS "dxil-flags" => shader!("vs", "", "  %x = fadd double 1.0, 2.0\n", "null, null, null");
    /// A signature element has a semantic, a type and an interpolation mode that suit each other and its stage.
    Error SEMANTIC "dxil-semantic" => shader!(
        "vs", "", "", "!{!{!{i32 0, !\"\", i8 9, i8 0, !{i32 0}, i8 0, i32 1, i8 4, i32 0, i8 0, null}}, null, null}, null, null"
    );
    /// Signature elements are packed into 32 registers of four components. They do not overlap, and those that share a
    /// register are interpolated alike.
    Error PACKING "dxil-packing" => shader!(
        "vs", "", "", "!{!{!{i32 0, !\"A\", i8 9, i8 0, !{i32 0}, i8 0, i32 1, i8 4, i32 0, i8 2, null}}, null, null}, null, null"
    );
    /// The code reads and writes only the elements, rows and components that its signatures have, and writes every
    /// component of each system value that it outputs.
    Error SIGNATURE_ACCESS "dxil-signature-access" => shader!(
        "vs", "", "", "!{null, !{!{i32 0, !\"SV_Position\", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}}, null}, null, null"
    );
    /// The resources of a class are numbered from 0 and take different registers, and each has a kind, a format and a
    /// size that exist.
    Error RESOURCE "dxil-resource" => shader!(
        "vs", "", "", "null, !{null, null, !{!{i32 0, i8* undef, !\"\", i32 0, i32 0, i32 1, i32 65540, null}}, null}, null"
    );
    /// An operation is given a resource of the wrong class or kind, or coordinates, offsets or a mask that do not suit
    /// the resource.
    Error RESOURCE_ACCESS "dxil-resource-access" => shader!(
        "vs",
        "%dx.types.Handle = type { i8* }\ndeclare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)\n",
        "  %t0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)\n",
        "null, null, null"
    );
    /// The root signature in the container must bind every resource that the shader declares.
    Error ROOT_SIGNATURE "dxil-root-signature" => "";
    /// A `dx.op` call starts with a constant opcode, and calls the function of that opcode's class, with an overload
    /// and arguments that the operation accepts.
    Error OPERATION "dxil-operation" => shader!(
        "vs", "declare i32 @dx.op.unary.i32(i32, i32)\n", "  %root = call i32 @dx.op.unary.i32(i32 24, i32 9)\n", "null, null, null"
    );
    /// A linear-algebra operation of shader model 6.10 is given a matrix or a vector of the wrong use, scope or size,
    /// or a layout that does not suit it.
    Error MATRIX "dxil-matrix" => "";
    /// An operation exists only in some stages, and only from some shader model on.
    Error AVAILABILITY "dxil-availability" => shader!(
        "vs", "declare i32 @dx.op.threadId.i32(i32, i32)\n", "  %x = call i32 @dx.op.threadId.i32(i32 93, i32 0)\n", "null, null, null"
    );
    /// DXIL allows only part of LLVM's instructions and types, and no operand that makes the result undefined.
    Error INSTRUCTION "dxil-instruction" => shader!("vs", "", "  fence seq_cst\n", "null, null, null");
    /// Outside libraries a shader declares only `dx.op` functions. Everything that it declares must be used.
    Error DECLARATION "dxil-declaration" => shader!("vs", "declare void @helper()\n", "", "null, null, null");
    /// A shader has no recursion, and each of its loops has one way in and some way out.
    Error CONTROL_FLOW "dxil-control-flow" => shader!("vs", "", "  call void @main()\n", "null, null, null");
}

/// A check: irlens's rule, and the id of DXC's if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Dxc(&'static Rule, Option<&'static str>);

macro_rules! checks {
    ($($rule:ident { $($name:ident $($id:literal)?,)* })*) => {
        impl Dxc {
            $($(pub const $name: Self = Self(&$rule, <[&str]>::first(&[$($id)?]).copied());)*)*
        }

        /// Each of DXC's ids, with irlens's code.
        pub fn checked() -> Vec<(&'static str, &'static str)> {
            [$($(Dxc::$name,)*)*].into_iter().filter_map(|Dxc(rule, id)| Some((id?, rule.code()))).collect()
        }
    };
}

checks! {
    CONTAINER { PART_REPEATED "CONTAINER.PARTREPEATED", }
    STALE_PART {
        PART_MATCHES "CONTAINER.PARTMATCHES", PART_MISSING "CONTAINER.PARTMISSING", PROGRAM_VERSION "SM.PROGRAMVERSION",
        PART_INVALID "CONTAINER.PARTINVALID",
    }
    ROOT_SIGNATURE { ROOT_INCOMPATIBLE "CONTAINER.ROOTSIGNATUREINCOMPATIBLE", }
    SUSPECT { SUSPECT, }
    METADATA {
        MALFORMED, WELL_FORMED "META.WELLFORMED", REQUIRED "META.REQUIRED", KNOWN "META.KNOWN", USED "META.USED",
        VALUE_RANGE "META.VALUERANGE", HINT_PLACE "META.CONTROLFLOWHINTNOTONCONTROLFLOW", HINT_VALUE "META.INVALIDCONTROLFLOWHINT",
        HINT_CONFLICT "META.BRANCHFLATTEN", HINT_CASE "META.FORCECASEONSWITCH",
    }
    VERSION {
        TARGET "META.TARGET", VERSION_SUPPORTED "META.VERSIONSUPPORTED", DXIL_VERSION "SM.DXILVERSION", MODEL_NAME "SM.NAME",
    }
    ENTRY {
        ENTRY_SHAPE, ENTRY_FUNCTION "META.ENTRYFUNCTION", RETURN_VOID "DECL.SHADERRETURNVOID", EXTRA_ARGS "DECL.EXTRAARGS",
        MISSING_ARG "DECL.SHADERMISSINGARG", PAYLOAD_STRUCT "DECL.PAYLOADSTRUCT", ATTRIBUTE_STRUCT "DECL.ATTRSTRUCT",
        PARAMETER_STRUCT "DECL.PARAMSTRUCT", RAY_PAYLOAD_SIZE "SM.RAYSHADERPAYLOADSIZE",
        FUNCTION_CALL "FLOW.FUNCTIONCALL", COMPUTE_AS_NODE "META.COMPUTEWITHNODE",
    }
    THREADS {
        THREAD_RANGE "SM.THREADGROUPCHANNELRANGE", THREAD_TOTAL "SM.MAXTHEADGROUP",
        DERIVATIVE_THREADS "SM.INCOMPATIBLETHREADGROUPDIM",
    }
    WAVE_SIZE {
        WAVE_SIZE_ONE_PARAM "SM.WAVESIZEEXPECTSONEPARAM", WAVE_SIZE_THREE_PARAMS "SM.WAVESIZERANGEEXPECTSTHREEPARAMS",
        WAVE_SIZE_MODEL "SM.WAVESIZENEEDSSM66OR67", WAVE_RANGE_MODEL "SM.WAVESIZERANGENEEDSSM68PLUS",
        WAVE_STAGE "SM.WAVESIZEONCOMPUTEORNODE", WAVE_VALUE "SM.WAVESIZEVALUE", WAVE_DUPLICATE "SM.WAVESIZETAGDUPLICATE",
        WAVE_ALL_ZERO "SM.WAVESIZEALLZEROWHENUNDEFINED", WAVE_NO_RANGE "SM.WAVESIZEMAXANDPREFERREDZEROWHENNORANGE",
        WAVE_MAX "SM.WAVESIZEMAXGREATERTHANMIN", WAVE_PREFERRED "SM.WAVESIZEPREFERREDINRANGE",
    }
    STAGE_STATE {
        GS_VERTICES "SM.GSOUTPUTVERTEXCOUNTRANGE", GS_INSTANCES "SM.GSINSTANCECOUNTRANGE",
        GS_TOTAL "SM.GSTOTALOUTPUTVERTEXDATARANGE", GS_PRIMITIVE "SM.GSVALIDINPUTPRIMITIVE",
        GS_TOPOLOGY "SM.GSVALIDOUTPUTPRIMITIVETOPOLOGY", MULTI_STREAM "SM.MULTISTREAMMUSTBEPOINT",
        HS_INPUTS "SM.HSINPUTCONTROLPOINTCOUNTRANGE", HS_NO_INPUTS "SM.ZEROHSINPUTCONTROLPOINTWITHINPUT",
        HS_OUTPUTS "SM.OUTPUTCONTROLPOINTCOUNTRANGE", HS_TOTAL "SM.OUTPUTCONTROLPOINTSTOTALSCALARS",
        DS_INPUTS "SM.DSINPUTCONTROLPOINTCOUNTRANGE", DOMAIN "SM.VALIDDOMAIN", PARTITION "META.TESSELLATORPARTITION",
        TESSELLATOR_OUTPUT "META.TESSELLATOROUTPUTPRIMITIVE", MAX_FACTOR "META.MAXTESSFACTOR",
        ISOLINE_OUTPUT "SM.ISOLINEOUTPUTPRIMITIVEMISMATCH", TRIANGLE_OUTPUT "SM.TRIOUTPUTPRIMITIVEMISMATCH",
        FACTOR_SIZE "SM.TESSFACTORSIZEMATCHDOMAIN", FACTOR_MISSING "SM.TESSFACTORFORDOMAIN",
        INSIDE_FACTOR_SIZE "SM.INSIDETESSFACTORSIZEMATCHDOMAIN", MESH_VERTICES "SM.MESHSHADERMAXVERTEXCOUNT",
        MESH_PRIMITIVES "SM.MESHSHADERMAXPRIMITIVECOUNT", MESH_OUTPUT_SIZE "SM.MESHSHADEROUTPUTSIZE",
        MESH_TOTAL_SIZE "SM.MESHSHADERINOUTSIZE", MESH_ROWS "SM.MESHTOTALSIGROWCOUNT", MESH_PAYLOAD "SM.MESHSHADERPAYLOADSIZE",
        MESH_PAYLOAD_DECLARED "SM.MESHSHADERPAYLOADSIZEDECLARED", AMPLIFICATION_PAYLOAD "SM.AMPLIFICATIONSHADERPAYLOADSIZE",
        AMPLIFICATION_DECLARED "SM.AMPLIFICATIONSHADERPAYLOADSIZEDECLARED",
        NODE_INPUTS "DECL.MULTIPLENODEINPUTS", NODE_INPUT_TYPE "DECL.NODELAUNCHINPUTTYPE",
    }
    GROUPSHARED {
        GROUPSHARED_SIZE "SM.MAXTGSMSIZE", MESH_GROUPSHARED_SIZE "SM.MAXMSSMSIZE", GROUPSHARED_STAGE "SM.TGSMUNSUPPORTED",
        ENTRY_GROUPSHARED_SIZE "SM.MAXTGSMSIZEONENTRY", OWN_GROUPSHARED_SIZE "SM.EXPLICITTGSMSIZEONENTRY",
        GROUPSHARED_POINTER "INSTR.FAILTORESLOVETGSMPOINTER",
    }
    FLAGS { FLAGS_USAGE "META.FLAGSUSAGE", }
    SEMANTIC {
        SEMANTIC_LENGTH "META.SEMANTICLEN", KIND_VALID "META.SEMAKINDVALID",
        SEMANTIC_STAGE "SM.SEMANTIC", COMPONENT_TYPE "META.SIGNATURECOMPTYPE", SEMANTIC_TYPE "META.SEMANTICCOMPTYPE",
        INTERPOLATION_VALID "META.INTERPMODEVALID", INTEGER_INTERPOLATION "META.INTEGERINTERPMODE",
        NO_INTERPOLATION "SM.NOINTERPMODE", CONSTANT_INTERPOLATION "SM.CONSTANTINTERPMODE",
        BARYCENTRICS_TYPE "META.BARYCENTRICSFLOAT3", BARYCENTRICS_INTERPOLATION "META.BARYCENTRICSINTERPOLATION",
        INDEX_MAX "META.SEMANTICINDEXMAX", SYSTEM_VALUE_ROWS "META.SYSTEMVALUEROWS", SEMANTIC_OVERLAP "META.NOSEMANTICOVERLAP",
        TARGET_ARRAY "SM.NOPSOUTPUTIDX", SECOND_DEPTH "SM.PSMULTIPLEDEPTHSEMANTIC", STREAM_RANGE "SM.STREAMINDEXRANGE",
        CLIP_COMPONENTS "META.CLIPCULLMAXCOMPONENTS", CLIP_ROWS "META.CLIPCULLMAXROWS", COMPUTE_SIGNATURES "SM.CSNOSIGNATURES",
        RAY_SIGNATURES "SM.RAYSHADERSIGNATURES", PATCH_STAGE "SM.PATCHCONSTANTONLYFORHSDS", PIXEL_OUTPUT "SM.PSOUTPUTSEMANTIC",
        BARYCENTRICS_TWICE "META.BARYCENTRICSTWOPERSPECTIVES", DEPTH_INTERPOLATION "SM.PSCONSISTENTINTERP",
    }
    PACKING {
        SHOULD_BE_PLACED "META.SEMANTICSHOULDBEALLOCATED", SHOULD_NOT_BE_PLACED "META.SEMANTICSHOULDNOTBEALLOCATED",
        OUT_OF_RANGE "META.SIGNATUREOUTOFRANGE", OVERLAP "META.SIGNATUREOVERLAP", ROW_INTERPOLATION "META.INTERPMODEINONEROW",
        ROW_WIDTH "META.SIGNATUREDATAWIDTH", COMPONENT_ORDER "META.SIGNATUREILLEGALCOMPONENTORDER",
        INDEX_CONFLICT "META.SIGNATUREINDEXCONFLICT", TARGET_ROW "SM.PSTARGETINDEXMATCHESROW", TARGET_COLUMN "SM.PSTARGETCOL0",
    }
    SIGNATURE_ACCESS {
        ELEMENT_RANGE "INSTR.OPCONSTRANGE", COMPONENT_RANGE "INSTR.OPERANDRANGE", COMPLETE_POSITION "SM.COMPLETEPOSITION",
        UNDEFINED_OUTPUT "SM.UNDEFINEDOUTPUT", EVAL_MODE "INSTR.EVALINTERPOLATIONMODE", PULL_POSITION "INSTR.CANNOTPULLPOSITION",
        ATTRIBUTE_AT_VERTEX "INSTR.ATTRIBUTEATVERTEXNOINTERPOLATION", NOT_IN_ENTRY "INSTR.SIGNATUREOPERATIONNOTINENTRY",
        DOMAIN_LOCATION "SM.DOMAINLOCATIONIDXOOB", VERTEX_OPERAND "SM.OPERAND",
        BOTH_COVERAGES "SM.PSCOVERAGEANDINNERCOVERAGE", VIEW_ID_SLOT "SM.VIEWIDNEEDSSLOT",
        COUNTS_TWICE "INSTR.MULTIPLESETMESHOUTPUTCOUNTS", COUNTS_MISSING "INSTR.MISSINGSETMESHOUTPUTCOUNTS",
        COUNTS_LATE "INSTR.NONDOMINATINGSETMESHOUTPUTCOUNTS", PAYLOAD_TWICE "INSTR.MULTIPLEGETMESHPAYLOAD",
        DISPATCH_ONCE "INSTR.NOTONCEDISPATCHMESH", DISPATCH_SKIPPED "INSTR.NONDOMINATINGDISPATCHMESH",
    }
    RESOURCE {
        DENSE_IDS "META.DENSERESIDS", RANGE_OVERLAP "SM.RESOURCERANGEOVERLAP", RESOURCE_KIND "SM.INVALIDRESOURCEKIND",
        RESOURCE_FORMAT "SM.INVALIDRESOURCECOMPTYPE", FEEDBACK_KIND "SM.INVALIDSAMPLERFEEDBACKTYPE",
        UAV_KIND "SM.INVALIDTEXTUREKINDONUAV", SAMPLE_COUNT "SM.SAMPLECOUNTONLYON2DMS", ORDERED_STAGE "SM.ROVONLYINPS",
        COUNTER_KIND "SM.COUNTERONLYONSTRUCTBUF", COHERENT_COUNTER "META.GLCNOTONAPPENDCONSUME", CBUFFER_SIZE "SM.CBUFFERSIZE",
        STRIDE_ALIGNMENT "META.STRUCTBUFALIGNMENT", STRIDE_SIZE "META.STRUCTBUFALIGNMENTOUTOFBOUND",
        ANY_COHERENT_COUNTER "META.COHERENCENOTONAPPENDCONSUME", REORDER_MODEL "INSTR.REORDERCOHERENTREQUIRESSM69",
        SAMPLER_KIND "META.VALIDSAMPLERMODE", TEXEL_SIZE "META.TEXTURETYPE", SHARED_SYMBOL "INSTR.RESOURCEMAPTOSINGLEENTRY",
        CBUFFER_TYPE "SM.CBUFFERTEMPLATETYPEMUSTBESTRUCT", CBUFFER_OVERLAP "SM.CBUFFEROFFSETOVERLAP",
        CBUFFER_OVERFLOW "SM.CBUFFERELEMENTOVERFLOW", CBUFFER_ARRAY "SM.CBUFFERARRAYOFFSETALIGNMENT",
    }
    RESOURCE_ACCESS {
        HANDLE_RANGE "INSTR.OPCONSTRANGE", HANDLE_SOURCE "INSTR.HANDLENOTFROMCREATEHANDLE",
        CLASS_FOR_STORE "INSTR.RESOURCECLASSFORUAVSTORE", CLASS_FOR_LOAD "INSTR.RESOURCECLASSFORLOAD",
        CLASS_FOR_SAMPLE "INSTR.RESOURCECLASSFORSAMPLERGATHER", CLASS_FOR_CBUFFER "INSTR.CBUFFERCLASSFORCBUFFERHANDLE",
        CLASS_FOR_ATOMIC "INSTR.ATOMICINTRINNONUAV", CLASS_FOR_COUNTER "INSTR.BUFFERUPDATECOUNTERONUAV",
        KIND_FOR_SAMPLE "INSTR.RESOURCEKINDFORSAMPLE", KIND_FOR_COMPARISON "INSTR.RESOURCEKINDFORSAMPLEC",
        KIND_FOR_GATHER "INSTR.RESOURCEKINDFORGATHER", KIND_FOR_LOD "INSTR.RESOURCEKINDFORCALCLOD",
        KIND_FOR_TEXTURE_LOAD "INSTR.RESOURCEKINDFORTEXTURELOAD", KIND_FOR_TEXTURE_STORE "INSTR.RESOURCEKINDFORTEXTURESTORE",
        KIND_FOR_BUFFER "INSTR.RESOURCEKINDFORBUFFERLOADSTORE",
        HAS_COUNTER "INSTR.BUFFERUPDATECOUNTERONRESHASCOUNTER", SAMPLER_FOR_SAMPLE "INSTR.SAMPLERMODEFORSAMPLE",
        SAMPLER_FOR_COMPARISON "INSTR.SAMPLERMODEFORSAMPLEC", SAMPLER_FOR_LOD "INSTR.SAMPLERMODEFORLOD",
        SAMPLED_FORMAT "INSTR.SAMPLECOMPTYPE", COORDINATE_MISSING "INSTR.RESOURCECOORDINATEMISS",
        COORDINATE_SURPLUS "INSTR.RESOURCECOORDINATETOOMANY", OFFSET_MISSING "INSTR.RESOURCEOFFSETMISS",
        OFFSET_SURPLUS "INSTR.RESOURCEOFFSETTOOMANY", OFFSET_RANGE "INSTR.TEXTUREOFFSET", UAV_OFFSET "INSTR.OFFSETONUAVLOAD",
        UAV_MIP "INSTR.MIPONUAVLOAD", SAMPLE_INDEX "INSTR.SAMPLEINDEXFORLOAD2DMS",
        ELEMENT_OFFSET_SURPLUS "INSTR.COORDINATECOUNTFORRAWTYPEDBUF", ELEMENT_OFFSET_MISSING "INSTR.COORDINATECOUNTFORSTRUCTBUF",
        TYPED_MASK "INSTR.WRITEMASKFORTYPEDUAVSTORE", MASK_GAP "INSTR.WRITEMASKGAPFORUAV",
        MASK_VALUES "INSTR.WRITEMASKMATCHVALUEFORUAVSTORE", STORED_UNDEF "INSTR.UNDEFINEDVALUEFORUAVSTORE",
        CBUFFER_BOUND "INSTR.CBUFFEROUTOFBOUND", BIAS_RANGE "INSTR.IMMBIASFORSAMPLEB",
        DIMENSIONS_MIP "INSTR.MIPLEVELFORGETDIMENSION", KIND_FOR_DIMENSIONS "INSTR.RESOURCEKINDFORGETDIM",
        DIMENSIONS_FIELD "INSTR.UNDEFRESULTFORGETDIMENSION", KIND_FOR_RAYS "INSTR.RESOURCEKINDFORTRACERAY",
        COUNTER_DIRECTION "INSTR.ONLYONEALLOCCONSUME", RESOURCE_USER "INSTR.RESOURCEUSER",
    }
    OPERATION {
        CONSTANT_ARGUMENT "INSTR.OPCONST", OPCODE "INSTR.ILLEGALDXILOPCODE", OPCODE_FUNCTION "INSTR.ILLEGALDXILOPFUNCTION",
        OVERLOAD "INSTR.OLOAD", OVERLOAD_CALL "INSTR.CALLOLOAD",
        BARRIER_BOTH_FENCES "INSTR.BARRIERMODEUSELESSUGROUP", BARRIER_NO_MEMORY "INSTR.BARRIERMODENOMEMORY",
        BARRIER_FLAGS "INSTR.BARRIERFLAGINVALID", STATUS_SOURCE "INSTR.CHECKACCESSFULLYMAPPED",
        BARRIER_CONSTANT "INSTR.BARRIERNONCONSTANTFLAGARGUMENT", RAW_ALIGNMENT "INSTR.CONSTALIGNFORRAWBUF",
        ARGUMENT_RANGE "INSTR.OPERANDRANGE", ARGUMENT_MULTIPLE "INSTR.PARAMMULTIPLE", ARGUMENT_MINIMUM "INSTR.PARAMMINIMUMVALUE",
        INFINITE_ASIN "INSTR.NOINDEFINITEASIN", INFINITE_ACOS "INSTR.NOINDEFINITEACOS", INFINITE_LOG "INSTR.NOINDEFINITELOG",
        INFINITE_DERIVATIVE "INSTR.NOINDEFINITEDSXY", QUERY_FLAGS "DECL.ALLOCATERAYQUERYFLAGSARECONST",
        QUERY_FLAGS_2 "DECL.ALLOCATERAYQUERY2FLAGSARECONST",
        QUERY_MICROMAPS "DECL.ALLOWOPACITYMICROMAPSEXPECTEDGIVENFORCEOMM2STATE", UNDEFINED_HIT_OBJECT "INSTR.UNDEFHITOBJECT",
        UNDEFINED_HINT "INSTR.MAYREORDERTHREADUNDEFCOHERENCEHINTPARAM", USE_AFTER_COMPLETE "INSTR.NODERECORDHANDLEUSEAFTERCOMPLETE",
    }
    MATRIX {
        MATRIX_METADATA "INSTR.LINALGMETADATAMISSING", MATRIX_LENGTH "INSTR.LINALGILLEGALKDIM",
        MATRIX_USE "INSTR.LINALGMATRIXUSEMISMATCH", MATRIX_USES "INSTR.LINALGMATRIXUSEMISMATCH2",
        MATRIX_SCOPE "INSTR.LINALGMATRIXSCOPEMISMATCH", MATRIX_SCOPES "INSTR.LINALGMATRIXSCOPEMISMATCH2",
        MATRIX_THREE_SCOPES "INSTR.LINALGMATRIXSCOPEMUSTMATCH3", MATRIX_FOUR_SCOPES "INSTR.LINALGMATRIXSCOPEMUSTMATCH4",
        MATRIX_PARTS "INSTR.LINALGMATRIX2PARTSMUSTMATCH", MATRIX_EXACT "INSTR.LINALGMATRIXNOTEXACTMATCH",
        MATRIX_INNER "INSTR.LINALGMATRIXMATRIXKDIMMUSTMATCH", MATRIX_PRODUCT "INSTR.LINALGMATRIXMATRIXRESDIMMUSTMATCH",
        MATRIX_COMPONENT "INSTR.LINALGILLEGALCOMPONENTTYPE", MATRIX_INPUT "INSTR.LINALGMATRIXDIMKVECKMISMATCH",
        MATRIX_OUTPUT "INSTR.LINALGMATRIXDIMVECTORMISMATCH", MATRIX_SIGN "INSTR.LINALGMATRIXUNSIGNEDFLOATTYPENOTALLOWED",
        MATRIX_BIAS "INSTR.LINALGMATRIXOUTPUTBIASVECMISMATCH", MATRIX_BUFFER "INSTR.LINALGMATRIXREQUIRESRWBAB",
        MATRIX_LAYOUT "INSTR.LINALGMATRIXREQUIRESLAYOUT2", MATRIX_SCOPE_LAYOUT "INSTR.LINALGMATRIXSCOPEREQLAYOUT2",
        MATRIX_STRIDE "INSTR.LINALGMATRIXLAYOUTREQSTRIDE",
    }
    AVAILABILITY {
        OPCODE_IN_MODEL "SM.OPCODE", OPCODE_IN_FUNCTION "SM.OPCODEININVALIDFUNCTION", CALLEE_STAGE "SM.INCOMPATIBLESTAGE",
        WIDE_RAW_BUFFER "SM.64BITRAWBUFFERLOADSTORE", BARRIER_STAGE "INSTR.BARRIERMODEFORNONCS",
        DERIVATIVE_LAUNCH "SM.INCOMPATIBLEDERIVLAUNCH", DERIVATIVE_MODEL "SM.INCOMPATIBLEDERIVINCOMPUTESHADERMODEL",
        LAUNCH_VALUE "INSTR.SVCONFLICTINGLAUNCHMODE", NEEDS_GROUP "SM.INCOMPATIBLEREQUIRESGROUP",
        BARRIER_NODE "INSTR.BARRIERREQUIRESNODE", SPECIAL_HALF "SM.ISSPECIALFLOAT", PREVIEW_OPCODE "INSTR.EXPDXILOPCODEREQUIRESEXPSM",
    }
    INSTRUCTION {
        ALLOWED "INSTR.ALLOWED", READS_UNDEF "INSTR.NOREADINGUNINITIALIZED", SIGNED_DIVISION "INSTR.NOIDIVBYZERO",
        UNSIGNED_DIVISION "INSTR.NOUDIVBYZERO", ATOMIC_SPACE "INSTR.ATOMICOPNONGROUPSHAREDORRECORD",
        SPACE_CAST "INSTR.NOGENERICPTRADDRSPACECAST", EXTRACT_VALUE "INSTR.EXTRACTVALUE", BYTE_TYPE "TYPES.I8",
        INTEGER_WIDTH "TYPES.INTWIDTH", NO_VECTOR "TYPES.NOVECTOR", NESTED_ARRAY "TYPES.NOMULTIDIM",
        UNKNOWN_TYPE "TYPES.DEFINED", POINTER_IN_MEMORY "TYPES.NOPTRTOPTR", RESULT_IN_MEMORY "INSTR.DXILSTRUCTUSER",
        RESERVED_NAME "DECL.DXILNSRESERVED", IN_BOUNDS "INSTR.INBOUNDSACCESS", POINTER_CAST "INSTR.PTRBITCAST",
        STRUCT_CAST "INSTR.STRUCTBITCAST", NARROW_CAST "INSTR.MINPRECISONBITCAST", PRECISE_WIDTH "INSTR.MINPRECISIONNOTPRECISE",
        ATOMIC_CONSTANT "INSTR.ATOMICCONST", FUNCTION_AS_VALUE "DECL.FNISCALLED",
    }
    DECLARATION {
        EXTERNAL_FUNCTION "DECL.DXILFNEXTERN", UNUSED_FUNCTION "DECL.USEDEXTERNALFUNCTION",
        UNUSED_VARIABLE "DECL.USEDINTERNAL", EXTERNAL_VARIABLE "DECL.NOTUSEDEXTERNAL", ATTRIBUTE "DECL.FNATTRIBUTE",
        STRUCT_PARAMETER "DECL.FNFLATTENPARAM", RESOURCE_PARAMETER "DECL.RESOURCEINFNSIG",
    }
    CONTROL_FLOW { RECURSION "FLOW.NORECURSION", DEAD_LOOP "FLOW.DEADLOOP", REDUCIBLE "FLOW.REDUCIBLE", }
}

impl Dxc {
    /// Whether DXC's validator lets the fault pass.
    pub(crate) fn is_suspicion(self) -> bool {
        self.0.code() == SUSPECT.code()
    }

    pub(crate) fn report(self, out: &mut Findings, message: impl Into<String>) -> &mut Finding {
        let Self(rule, id) = self;
        let finding = out.report(rule, message);
        finding.dxc_rule = id;
        finding
    }
}
